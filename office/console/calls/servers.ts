import { fingerprintOf, partiesOf, UserError } from '#election';
import { call, Text } from '../call.ts';
import type { Session } from '../session.ts';

const USUAL_PORT = 8080;

/** Whether the charter's ballot box and only code server have their keys on this machine. */
async function areOwn({ host, office }: Session): Promise<boolean> {
  const here = new Set((await host.servers.identities()).map(({ signingKey }) => signingKey));
  const { entry } = await office.chartered();
  return [...partiesOf(entry, 'ballot-box'), ...partiesOf(entry, 'code-server')].every(({ signingKey }) =>
    here.has(signingKey),
  );
}

export const SERVER_CALLS = {
  servers: call({}, {}, async (session) => {
    const { address, reports } = session.host.servers;
    return {
      own: await areOwn(session),
      port: (await session.notes.read('port')) ?? USUAL_PORT,
      running: address,
      reports,
    };
  }),

  serverCommand: call({}, {}, async ({ host, notes, office }) => ({
    command: host.servers.command(
      fingerprintOf((await office.chartered()).entry),
      (await notes.read('port')) ?? USUAL_PORT,
    ),
    passphrase: await notes.read('passphrase'),
  })),

  startServers: call({ job: 'Starting the servers' }, { port: Text }, async (session, given) => {
    const port = Number(given.port);
    if (!Number.isInteger(port) || port < 1 || port > 65_535)
      throw new UserError('That is not a port.', 'Give a whole number from 1 to 65535, such as 8080.');
    if (!(await areOwn(session)))
      throw new UserError(
        'The charter’s servers do not have their keys here.',
        'Ask their operators to start them.',
      );
    const { entry } = await session.office.chartered();
    await session.host.servers.start(
      fingerprintOf(entry),
      port,
      (await session.notes.read('passphrase')) ?? '',
    );
    await session.notes.write('port', port);
  }),

  publish: call({ job: 'Publishing the charter' }, { address: Text }, async ({ office }, given) => {
    const address = given.address.trim();
    if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
      throw new UserError('That is not an address.', 'Give one that starts with https://.');
    await office.publish(address);
  }),

  fixKeys: call({ job: 'Fixing the election key' }, {}, async ({ office }) => {
    await office.fixKeys();
  }),
};
