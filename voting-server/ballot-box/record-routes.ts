import { concat, type Bytes } from '#crypto-lib';
import { Closed, Digest, Pattern, RECORD_PATHS, refusal, writeDocument } from '#election';
import type { FastifyInstance, FastifyReply } from 'fastify';
import * as Type from 'typebox';
import { BALLOT_BOX, FILE_LIMIT, readAuthorization } from '../api/index.ts';
import { refuse, REFUSAL_REPLIES, serve } from '../common/app.ts';
import { signedBy, type Recipient } from '../common/signed.ts';
import { storeFile } from '../common/stored-record.ts';
import { appendEntry } from './append.ts';
import type { BallotBox } from './context.ts';

const EntryNumber = Type.Optional(Pattern('^\\d{1,9}$', 'the number of an entry'));
const FILE_URL = `/record/${RECORD_PATHS.file(':hash')}`;

function describe(summary: string, type: string): object {
  const content = { [type]: { schema: { type: 'string', format: 'binary' } } };
  return { summary, response: { 200: { description: summary, content }, ...REFUSAL_REPLIES } };
}

function sendBytes(reply: FastifyReply, type: string, bytes: Bytes | undefined): FastifyReply {
  if (!bytes) return refuse(reply, refusal('not-found'));
  return reply
    .header('cache-control', 'no-cache')
    .type(type)
    .send(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
}

/** Under `record/` a ballot box serves the same paths as a record's folder has. */
function serveReading(app: FastifyInstance, { sql, record }: BallotBox): void {
  const querystring = Closed({ after: EntryNumber, through: EntryNumber });
  app.get<{ Querystring: { after?: string; through?: string } }>(
    `/record/${RECORD_PATHS.log}`,
    {
      schema: {
        ...describe('The log, or the entries after and through these numbers', 'application/jsonl'),
        querystring,
      },
    },
    async ({ query }, reply) => {
      const rows = await sql<{ line: Bytes }[]>`
        select line from log where number > ${Number(query.after ?? 0)} and number <= ${Number(query.through ?? 2 ** 31 - 1)} order by number`;
      return sendBytes(reply, 'application/jsonl', concat(rows.map(({ line }) => line)));
    },
  );
  app.get(
    `/record/${RECORD_PATHS.checkpoint}`,
    { schema: describe('The latest signed checkpoint', 'application/json') },
    async (_request, reply) => {
      const [row] = await sql<
        { checkpoint: Bytes }[]
      >`select checkpoint from log order by number desc limit 1`;
      return sendBytes(reply, 'application/json', row?.checkpoint);
    },
  );
  app.get<{ Params: { hash: string } }>(
    FILE_URL,
    {
      schema: {
        ...describe('A file, by its SHA-256', 'application/octet-stream'),
        params: Closed({ hash: Digest }),
      },
    },
    async ({ params }, reply) => sendBytes(reply, 'application/octet-stream', await record.file(params.hash)),
  );
}

export function serveRecord(app: FastifyInstance, box: BallotBox, recipient: Recipient): void {
  serveReading(app, box);
  serve(app, BALLOT_BOX.entry, (entry) => appendEntry(box, entry));
  serve(app, BALLOT_BOX.charter, ({ entry, papers }) => appendEntry(box, entry, papers.map(writeDocument)), {
    // Nobody's signature can be checked before the charter, so this large route is open only until then.
    onRequest: async (_request, reply) =>
      (await box.record.current()).length > 0
        ? refuse(reply, refusal('entry-refused', 'order: the record has its charter'))
        : undefined,
  });
  app.register((scope, _options, done) => {
    serveUpload(scope, box, recipient);
    done();
  });
}

/** In a scope of its own, where every body is bytes. */
function serveUpload(app: FastifyInstance, box: BallotBox, recipient: Recipient): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/octet-stream', { parseAs: 'buffer' }, (_request, body, done) =>
    done(null, body),
  );
  app.put<{ Params: { hash: string } }>(
    FILE_URL,
    {
      schema: {
        summary: 'Upload a file for an entry (signed by a party)',
        params: Closed({ hash: Digest }),
        response: { 200: Closed({}), ...REFUSAL_REPLIES },
      },
      bodyLimit: FILE_LIMIT,
      ...signedBy(recipient),
    },
    async ({ params, body, headers }, reply) => {
      // The guard has compared the body with the hash in the header.
      if (
        !(body instanceof Uint8Array) ||
        readAuthorization(headers.authorization)?.bodyHash !== params.hash
      ) {
        return refuse(reply, refusal('malformed-request', 'The body is not the bytes with this hash.'));
      }
      await storeFile(box.sql, params.hash, body);
      return {};
    },
  );
}
