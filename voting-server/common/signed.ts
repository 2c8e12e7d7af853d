import { subtle } from 'node:crypto';
import { toHex, type Runner } from '#crypto-lib';
import { isSignedBy, refusal, writeDocument, type RecordState, type Refusal } from '#election';
import type { FastifyRequest } from 'fastify';
import { readAuthorization, requestMessage } from '../api/index.ts';
import { refuse, type Guard } from './app.ts';

export interface Recipient {
  /** The record so far and this server's id in its charter, or why it cannot take requests. */
  readonly ready: () => Promise<{ state: RecordState; id: string } | Refusal>;
  readonly runner: Runner;
}

/** The platform hashes off this thread, which matters for a large file. */
async function bodyHash(body: unknown): Promise<string> {
  return toHex(
    new Uint8Array(await subtle.digest('SHA-256', body instanceof Uint8Array ? body : writeDocument(body))),
  );
}

/** Lets a request through only if this party has signed it; any party of the charter, if none is named. */
export function signedBy({ ready, runner }: Recipient, party?: string): Guard {
  async function check(request: FastifyRequest): Promise<Refusal | undefined> {
    const header = readAuthorization(request.headers.authorization);
    if (!header || (party ?? header.sender) !== header.sender) return refusal('unauthorised');
    const recipient = await ready();
    if ('refused' in recipient) return recipient;
    const message = requestMessage(
      recipient.state.fingerprint,
      recipient.id,
      request.url.slice(1),
      header.bodyHash,
    );
    const signed = await isSignedBy(
      recipient.state.charter,
      header.sender,
      message,
      header.signature,
      runner,
    );
    return signed ? undefined : refusal('unauthorised');
  }
  return {
    async onRequest(request, reply) {
      const refused = await check(request);
      return refused && refuse(reply, refused);
    },
    async preHandler(request, reply) {
      const named = readAuthorization(request.headers.authorization)?.bodyHash;
      return named === (await bodyHash(request.body ?? new Uint8Array()))
        ? undefined
        : refuse(reply, refusal('unauthorised'));
    },
  };
}
