import { join } from 'node:path';
import { systemRandom } from '#crypto-lib';
import { lastingDatabase, startBallotBox, startCodeServer, type ServerSettings } from '#voting-server';
import { Option, type Command } from 'commander';
import { INSTALLED } from '../installation.ts';
import { lifetime, untilStopped } from '../lifetime.ts';
import { addressArgument, ballotBoxOption, fingerprintOption, portOption } from '../options.ts';
import { asParty, unlock, type PartyOptions } from '../party-folder.ts';
import { print, say } from '../terminal.ts';

interface ServerOptions extends PartyOptions {
  readonly fingerprint: string;
  readonly host: string;
  readonly port: number;
}

/** A ballot box publishes confirmed ballots in batches this often; a code server looks at the record this often. */
const PUBLISHING_INTERVAL = 5000;
const FOLLOWING_INTERVAL = 1000;

async function prepare({
  dir,
  fingerprint,
  host,
  port,
}: ServerOptions): Promise<Omit<ServerSettings, 'credentials' | 'interval'>> {
  const runner = await lifetime.runner();
  const database = lifetime.keep(await lastingDatabase(process.env.DATABASE_URL, join(dir, 'database')));
  say(`The data is in ${database.description}.`);
  return { fingerprint, host, port, database, runner, random: systemRandom, now: Date.now, report: say };
}

/** Runs until a signal comes, or a code server finds that it must not act. */
async function keepRunning(halts: readonly Promise<Error>[]): Promise<void> {
  const halt = await Promise.race([untilStopped(), ...halts]);
  if (halt) throw halt;
}

async function serve(
  options: ServerOptions & { codeServer?: string[]; withCodeServer?: string },
): Promise<void> {
  const credentials = await unlock(options, 'ballot-box');
  const own =
    options.withCodeServer && (await unlock({ ...options, dir: options.withCodeServer }, 'code-server'));
  const settings = await prepare(options);
  const inner = own
    ? [
        lifetime.keep(
          await startCodeServer({
            ...settings,
            credentials: own,
            host: '127.0.0.1',
            port: 0,
            interval: FOLLOWING_INTERVAL,
          }),
        ),
      ]
    : [];
  const codeServers = [...inner.map(({ url }) => url), ...(options.codeServer ?? [])];
  const box = lifetime.keep(
    await startBallotBox({
      ...settings,
      credentials,
      codeServers,
      booth: INSTALLED.booth,
      ...INSTALLED.publicPages,
      interval: PUBLISHING_INTERVAL,
    }),
  );
  print(box.url);
  await keepRunning(inner.map((server) => server.follow(box.url)));
}

async function serveCodes(options: ServerOptions & { ballotBox: string }): Promise<void> {
  const credentials = await unlock(options, 'code-server');
  const server = lifetime.keep(
    await startCodeServer({ ...(await prepare(options)), credentials, interval: FOLLOWING_INTERVAL }),
  );
  print(server.url);
  await keepRunning([server.follow(options.ballotBox)]);
}

export function addServers(program: Command): void {
  const add = (name: string, port: number): Command =>
    asParty(program.command(name))
      .addOption(fingerprintOption().makeOptionMandatory())
      .option('--host <address>', 'the address to listen on', '127.0.0.1')
      .addOption(portOption(port))
      .addHelpText(
        'after',
        '\nThe database is DATABASE_URL if that is set, else a private PostgreSQL server with its data in --dir.',
      );
  const addresses = (text: string, earlier: string[] = []): string[] => [...earlier, addressArgument(text)];
  add('serve', 8080)
    .description('run the ballot box, which serves the booth and the record')
    .addOption(
      new Option('--code-server <addresses...>', 'the code servers, in the charter’s order').argParser(
        addresses,
      ),
    )
    .option(
      '--with-code-server <folder>',
      'run the first code server in this process, with the key in this folder',
    )
    .hook('preAction', (command) => {
      const { codeServer, withCodeServer } = command.opts();
      if (!codeServer && !withCodeServer)
        command.error('error: give --code-server, or --with-code-server for a small election');
    })
    .action(serve);
  add('code-server', 8081).description('run a code server').addOption(ballotBoxOption()).action(serveCodes);
}
