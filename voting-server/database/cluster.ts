import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { chown, mkdir, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { UserError } from '#election';
import postgres from 'postgres';
import { connectionOptions, type DatabaseHost } from './host.ts';

const run = promisify(execFile);
/** Debian and Ubuntu keep the server's programs here, off the path. */
const DEBIAN = '/usr/lib/postgresql';
const USER = 'urnwright';

/** The folder of PostgreSQL's server programs, if they are installed. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((version) => join(DEBIAN, version, 'bin')),
  ];
  return folders.find(
    (folder) => folder && ['initdb', 'postgres'].every((program) => existsSync(join(folder, program))),
  );
}

/** PostgreSQL refuses to run as root. */
async function serverAccount(): Promise<{ uid: number; gid: number } | undefined> {
  if (process.getuid?.() !== 0) return undefined;
  const id = async (flag: string): Promise<number> => Number((await run('id', [flag, 'postgres'])).stdout);
  return { uid: await id('-u'), gid: await id('-g') };
}

function failure(folder: string, output: string): UserError {
  return new UserError(
    `PostgreSQL could not start in ${folder}:\n${output.trim()}`,
    'Under root it runs as the account postgres, which must be able to reach that folder. Mend that, use another folder, or set DATABASE_URL.',
  );
}

/** The socket of a server that outlived its parent in this folder, if it still answers. */
async function survivor(folder: string): Promise<string | undefined> {
  const sockets = (await readFile(join(folder, 'postmaster.pid'), 'utf8').catch(() => '')).split('\n')[4];
  if (!sockets) return undefined;
  const sql = postgres({ host: sockets, port: 5432, username: USER, database: 'postgres' });
  const answer = await sql`select 1`.then(
    () => sockets,
    () => undefined,
  );
  await sql.end();
  return answer;
}

async function launch(
  programs: string,
  folder: string,
): Promise<{ sockets: string; stop: () => Promise<void> }> {
  const account = await serverAccount();
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if (account) await chown(folder, account.uid, account.gid);
  const options = { ...account, cwd: '/', env: { ...process.env, LC_ALL: 'C' } };
  if (!existsSync(join(folder, 'PG_VERSION'))) {
    await run(
      join(programs, 'initdb'),
      ['-D', folder, '-U', USER, '-A', 'trust', '-E', 'UTF8', '--no-locale'],
      options,
    );
  }
  // It listens only on a socket in a folder that its account alone can enter, so it needs no password.
  const sockets = await mkdtemp(join(tmpdir(), 'urnwright-socket-'));
  if (account) await chown(sockets, account.uid, account.gid);
  const settings = ['-D', folder, '-k', sockets, '-p', '5432', '-c', 'listen_addresses='];
  const server = spawn(join(programs, 'postgres'), settings, {
    ...options,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ended = once(server, 'close').finally(() => rm(sockets, { recursive: true, force: true }));
  await new Promise<void>((ready, fail) => {
    let output = '';
    const watch = (chunk: Buffer): void => {
      output += chunk.toString();
      if (!output.includes('ready to accept connections')) return;
      server.stderr.off('data', watch);
      ready();
    };
    server.stderr.on('data', watch);
    ended.then(() => fail(new Error(output)), fail);
  });
  const stop = async (): Promise<void> => {
    server.kill('SIGINT');
    await ended;
  };
  return { sockets, stop };
}

/** A PostgreSQL server of our own with its data in `path`, made if need be. */
export async function privateCluster(programs: string, path: string): Promise<DatabaseHost> {
  const folder = resolve(path);
  const running = await survivor(folder);
  const { sockets, stop } = running
    ? { sockets: running, stop: (): Promise<void> => Promise.resolve() }
    : await launch(programs, folder).catch((error: unknown) => {
        throw failure(folder, (error as Error).message);
      });
  return {
    description: 'a private PostgreSQL server',
    durable: true,
    connect: (schema) =>
      Promise.resolve(
        postgres({
          ...connectionOptions(schema),
          host: sockets,
          port: 5432,
          username: USER,
          database: 'postgres',
          ssl: false,
        }),
      ),
    stop,
  };
}
