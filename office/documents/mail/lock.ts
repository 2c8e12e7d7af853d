import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { toHex } from '#crypto-lib';
import { UserError } from '#election';
import type { Office } from '../../office.ts';

interface Lock {
  readonly host: string;
  readonly folder: string;
  readonly process: number;
  readonly token: string;
  readonly time: number;
}

const NAME = 'mail/lock';
const RENEWAL = 60_000;
/** After a restart, another program may have the process's number. */
const LAPSE = 10 * RENEWAL;

function isRunning(id: number): boolean {
  try {
    return process.kill(id, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Two runs at once would mail voters twice and pass the caps. `work` calls `renew` before each message. */
export async function alone<T>(office: Office, work: (renew: () => Promise<void>) => Promise<T>): Promise<T> {
  const { vault, settings } = office;
  const { folder, now, random } = settings;
  let own: Lock = {
    host: hostname(),
    folder: resolve(folder),
    process: process.pid,
    token: toHex(random.bytes(8)),
    time: now(),
  };
  const held = (await vault.read(NAME)) as Lock | undefined;
  // One from another machine or folder came with a backup.
  const here = held?.host === own.host && held.folder === own.folder;
  if (held && !(here && isRunning(held.process) && own.time - held.time < LAPSE)) await vault.remove(NAME);
  const isOwn = (lock: unknown): boolean => (lock as Lock | undefined)?.token === own.token;
  const busy = new UserError(
    'This office is sending mail already.',
    'Wait for that to end, or stop it, and try again.',
  );
  if (!isOwn(await vault.settle(NAME, own))) throw busy;
  try {
    return await work(async () => {
      if (now() - own.time < RENEWAL) return;
      if (!isOwn(await vault.read(NAME))) throw busy;
      own = { ...own, time: now() };
      await vault.write(NAME, own);
    });
  } finally {
    if (isOwn(await vault.read(NAME))) await vault.remove(NAME);
  }
}
