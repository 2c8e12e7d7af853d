import cors from '@fastify/cors';
import { at } from '#crypto-lib';
import { foundationOf, partiesOf, refusal, type Refusal } from '#election';
import { BALLOT_BOX, Client, CODE_SERVER, type BodyOf } from '../api/index.ts';
import { buildApp, listen, serve } from '../common/app.ts';
import { repeat } from '../common/repeat.ts';
import type { RunningServer, ServerSettings } from '../common/settings.ts';
import { signedBy, type Recipient } from '../common/signed.ts';
import { StoredRecord } from '../common/stored-record.ts';
import { openDatabase } from '../database/open.ts';
import { publishBallots } from './append.ts';
import { askCodeServers } from './code-servers.ts';
import type { BallotBox } from './context.ts';
import { servePages, type PageFolders } from './pages.ts';
import { serveRecord } from './record-routes.ts';
import { revoke, statuses } from './revoke.ts';
import { cast, confirm, login } from './votes.ts';

export interface BallotBoxSettings extends ServerSettings, PageFolders {
  /** Their addresses, in the charter's order. */
  readonly codeServers: readonly string[];
}

const CODE_SERVER_TIMEOUT = 60_000;

async function deliver(
  box: BallotBox,
  { keystores, tables }: BodyOf<typeof BALLOT_BOX.delivery>,
): Promise<object | Refusal> {
  if (tables.length !== partiesOf(box.record.state.charter.entry, 'code-server').length) {
    return refusal('bad-delivery', 'A delivery has one envelope for each code server.');
  }
  const asked = await askCodeServers(box, CODE_SERVER.tables, (server) => at(tables, server));
  if (asked.outcome !== 'granted') return asked.refusal;
  await box.sql`insert into keystores ${box.sql(keystores)} on conflict do nothing`;
  return {};
}

export async function startBallotBox(settings: BallotBoxSettings): Promise<RunningServer> {
  const { fingerprint, credentials, runner } = settings;
  const { sql } = await openDatabase(
    settings.database,
    'ballot-box',
    fingerprint,
    credentials.identity,
    settings.random,
  );
  const record = new StoredRecord(sql, fingerprint, runner);
  const codeServers = settings.codeServers.map(
    (address) => new Client(address, { timeout: CODE_SERVER_TIMEOUT }),
  );
  const box: BallotBox = { ...settings, sql, record, codeServers };
  const recipient: Recipient = {
    runner,
    ready: async () =>
      (await record.current()).knownCharter
        ? { state: record.state, id: 'ballot-box' }
        : refusal('not-ready'),
  };

  const app = await buildApp('ballot-box', settings);
  app.addHook('onClose', () => sql.end({ timeout: 5 }));
  // No route uses a cookie, so any page may call them.
  await app.register(cors, { methods: ['GET', 'POST', 'PUT'] });
  await servePages(app, box, settings);
  serveRecord(app, box, recipient);
  serve(app, BALLOT_BOX.delivery, (delivery) => deliver(box, delivery), signedBy(recipient, 'officer'));
  serve(app, BALLOT_BOX.revoke, (order) => revoke(box, order), signedBy(recipient, 'officer'));
  serve(app, BALLOT_BOX.statuses, (request) => statuses(box, request), signedBy(recipient, 'officer'));
  serve(app, BALLOT_BOX.election, async () => {
    if (!(await record.current()).knownKeys) return refusal('not-ready');
    const foundation = foundationOf(record.state);
    const amendments = record.state.all('amendment').map(({ entry }) => entry);
    return { ...foundation, joins: [...foundation.joins], amendments };
  });
  serve(app, BALLOT_BOX.login, (request) => login(box, request));
  serve(app, BALLOT_BOX.cast, (request) => cast(box, request));
  serve(app, BALLOT_BOX.confirm, (request) => confirm(box, request));

  try {
    await record.current();
    const url = await listen(app, settings);
    const stopPublishing = repeat(() => publishBallots(box), settings);
    return { url, stop: () => stopPublishing().then(() => app.close()) };
  } catch (error) {
    await app.close();
    throw error;
  }
}
