import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { getGroup, systemRandom } from '#crypto-lib';
import { deriveCredentials, drawKey, UserError, type Identity } from '#election';
import type { LocalServers } from '#office/console';
import { INSTALLED } from '../installation.ts';
import { readKeyFile, saveKey } from '../party-folder.ts';

const NAMES = { 'ballot-box': 'Ballot box', 'code-server': 'Code server' } as const;
const ROLES = ['ballot-box', 'code-server'] as const;
const MOST_REPORTS = 8;

/** Runs `urnwright serve` as a process of its own, so that voters never wait for the office's work. */
export class OwnServers implements LocalServers {
  address: string | undefined;
  reports: string[] = [];
  readonly #folder: string;
  #running: { readonly child: ChildProcess; readonly ended: Promise<unknown> } | undefined;

  constructor(office: string) {
    this.#folder = resolve(office, 'servers');
  }

  async makeKeys(officer: Identity, passphrase: string): Promise<Identity[]> {
    for (const role of ROLES) {
      const dir = join(this.#folder, role);
      if (await readKeyFile(dir)) continue;
      const name = `${NAMES[role]} of ${officer.name}`.slice(0, 500);
      await saveKey(
        { dir, passphrase },
        deriveCredentials(getGroup(officer.group), role, name, drawKey('party', systemRandom)),
      );
    }
    return this.identities();
  }

  async identities(): Promise<Identity[]> {
    const files = await Promise.all(ROLES.map((role) => readKeyFile(join(this.#folder, role))));
    return files.flatMap((file) => file?.identity ?? []);
  }

  command(fingerprint: string, port: number): string {
    const words = this.#words(fingerprint, port).map((word) => (/\s/.test(word) ? `"${word}"` : word));
    return ['urnwright', ...words].join(' ');
  }

  async start(fingerprint: string, port: number, passphrase: string): Promise<void> {
    if (this.#running) return;
    this.reports = [];
    const child = spawn(process.execPath, [INSTALLED.program, ...this.#words(fingerprint, port)], {
      env: { ...process.env, URNWRIGHT_PASSPHRASE: passphrase },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const ended = once(child, 'close').finally(() => (this.#running = this.address = undefined));
    this.#running = { child, ended };
    createInterface(child.stderr).on(
      'line',
      (line) => (this.reports = [...this.reports, line].slice(-MOST_REPORTS)),
    );
    const listening = once(createInterface(child.stdout), 'line').then(([line]) => String(line));
    this.address = await Promise.race([listening, ended.then(() => undefined)]);
    if (!this.address) throw new UserError('The servers did not start.', this.reports.join('\n'));
  }

  async stop(): Promise<void> {
    this.#running?.child.kill();
    await this.#running?.ended;
  }

  #words(fingerprint: string, port: number): string[] {
    const [box, codes] = [join(this.#folder, 'ballot-box'), join(this.#folder, 'code-server')];
    return [
      'serve',
      '--dir',
      box,
      '--with-code-server',
      codes,
      '--fingerprint',
      fingerprint,
      '--port',
      String(port),
      '--behind-proxy',
      '127.0.0.1',
    ];
  }
}
