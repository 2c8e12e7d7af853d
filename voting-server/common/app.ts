import helmet from '@fastify/helmet';
import swagger from '@fastify/swagger';
import { isRefusal, refusal, UserError, type Refusal, type RefusalCode } from '#election';
import fastify, {
  type FastifyError,
  type FastifyInstance,
  type FastifyReply,
  type RouteShorthandOptions,
} from 'fastify';
import {
  DEFAULT_LIMIT,
  HEALTH,
  PAGE_POLICY,
  RefusalReply,
  type BodyOf,
  type ReplyOf,
  type Route,
} from '../api/index.ts';
import type { ServerRole } from '../database/open.ts';
import type { ServerSettings } from './settings.ts';

/** Any other refusal is 422: the request is well formed, and wrong. */
const STATUS: Partial<Record<RefusalCode, number>> = {
  'malformed-request': 400,
  unauthorised: 403,
  'too-early': 403,
  'too-late': 403,
  cancelled: 403,
  'card-revoked': 403,
  'not-found': 404,
  'unknown-card': 404,
  'not-ready': 409,
  'already-cast': 409,
  'not-cast': 409,
  'card-needs-replacing': 409,
  'outcome-unknown': 409,
  'too-large': 413,
  'internal-error': 500,
  'code-server-unavailable': 503,
};

export const REFUSAL_REPLIES = { '4xx': RefusalReply, '5xx': RefusalReply };

export function refuse(reply: FastifyReply, { refused, detail }: Refusal): FastifyReply {
  return reply
    .code(STATUS[refused] ?? 422)
    .type('application/json')
    .send({ refused, detail });
}

/** Hooks that run around the reading of a route's body. */
export type Guard = Pick<RouteShorthandOptions, 'onRequest' | 'preHandler'>;

export function serve<R extends Route>(
  app: FastifyInstance,
  route: R,
  handler: (body: BodyOf<R>) => Promise<ReplyOf<R> | Refusal>,
  guard: Guard = {},
): void {
  app.route({
    method: route.body ? 'POST' : 'GET',
    url: `/${route.path}`,
    bodyLimit: route.limit ?? DEFAULT_LIMIT,
    schema: {
      summary: route.summary,
      ...(route.body && { body: route.body }),
      response: { 200: route.reply, ...REFUSAL_REPLIES },
    },
    ...guard,
    async handler(request, reply) {
      const outcome = await handler(request.body as BodyOf<R>);
      reply.header('cache-control', 'no-store');
      return isRefusal(outcome) ? refuse(reply, outcome) : outcome;
    },
  });
}

function refusalFor(error: FastifyError): Refusal | undefined {
  if (error.statusCode === 413) return refusal('too-large');
  if (error.validation) return refusal('malformed-request', error.message);
  // A JSON parser's message quotes the body, which may hold a token.
  return (error.statusCode ?? 500) < 500 ? refusal('malformed-request') : undefined;
}

/** What both servers share: strict parsing, refusals from one list, `/health` and `/openapi.json`. */
export async function buildApp(
  role: ServerRole,
  { fingerprint, report }: ServerSettings,
): Promise<FastifyInstance> {
  const app = fastify({
    ajv: { customOptions: { coerceTypes: false, removeAdditional: false, useDefaults: false } },
    frameworkErrors: (_error, _request, reply) => void refuse(reply, refusal('malformed-request')),
  });
  app.setSerializerCompiler(() => (reply) => JSON.stringify(reply));
  app.setNotFoundHandler((_request, reply) => refuse(reply, refusal('not-found')));
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const known = refusalFor(error);
    if (!known) report(`${request.routeOptions.url ?? 'A request'} failed: ${error.message}`);
    return refuse(reply, known ?? refusal('internal-error'));
  });
  await app.register(helmet, {
    crossOriginResourcePolicy: { policy: 'cross-origin' },
    strictTransportSecurity: { includeSubDomains: false },
    contentSecurityPolicy: { useDefaults: false, directives: PAGE_POLICY },
  });
  await app.register(swagger, {
    openapi: { openapi: '3.1.0', info: { title: `Urnwright ${role}`, version: '1' } },
  });
  app.get('/openapi.json', { schema: { summary: 'This document' } }, () => app.swagger());
  serve(app, HEALTH, () => Promise.resolve({ role, fingerprint }));
  return app;
}

/** Gives the server's address. */
export async function listen(
  app: FastifyInstance,
  { host, port }: Pick<ServerSettings, 'host' | 'port'>,
): Promise<string> {
  try {
    return `${await app.listen({ host, port })}/`;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw new UserError(
      `Cannot listen on ${host}, port ${port} (${code ?? syscall}).`,
      'Choose another --port, or stop what is using this one.',
    );
  }
}
