import { spawn, type ChildProcess } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { UserError } from '#election';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const NEXT_STEP = 'Install Chromium, or set CHROMIUM to its path.';

const FLAGS = [
  '--headless',
  '--remote-debugging-pipe',
  '--disable-gpu',
  '--no-first-run',
  '--disable-background-networking',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  // Chromium does not start as root with its sandbox. It loads nothing here but our own page.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

function findChromium(): string {
  const { CHROMIUM, PATH = '' } = process.env;
  const paths = PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const found = CHROMIUM ?? paths.find(existsSync);
  if (!found) throw new UserError('There is no Chromium on the PATH.', NEXT_STEP);
  return found;
}

interface Reply {
  readonly id?: number;
  readonly result?: unknown;
  readonly error?: { readonly message: string };
}

/** A headless Chromium in a new profile. The DevTools protocol goes over a pipe, so no port lets others in. */
export class Chromium {
  readonly #child: ChildProcess;
  readonly #profile: string;
  readonly #ended: Promise<unknown>;
  readonly #waiting = new Map<number, (reply: Reply | Error) => void>();
  #gone: Error | undefined;
  #lastId = 0;

  private constructor(program: string, profile: string) {
    this.#profile = profile;
    this.#child = spawn(program, [...FLAGS, `--user-data-dir=${profile}`], {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
    });
    this.#ended = new Promise((resolve) => this.#child.on('error', resolve).on('close', resolve)).then(() => {
      this.#gone = new UserError(`${program} did not start, or has ended.`, NEXT_STEP);
      for (const settle of this.#waiting.values()) settle(this.#gone);
    });
    for (const pipe of this.#child.stdio) pipe?.on('error', () => undefined);
    let rest = '';
    (this.#child.stdio[4] as Readable).setEncoding('utf8').on('data', (text: string) => {
      const messages = text.split('\0');
      messages[0] = rest + (messages[0] ?? '');
      rest = messages.pop() ?? '';
      for (const reply of messages.map((message) => JSON.parse(message) as Reply))
        this.#waiting.get(reply.id ?? 0)?.(reply);
    });
  }

  static async start(): Promise<Chromium> {
    return new Chromium(findChromium(), await mkdtemp(join(tmpdir(), 'urnwright-chromium-')));
  }

  send<Result>(method: string, params: object, sessionId?: string): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#gone) throw this.#gone;
      const id = ++this.#lastId;
      this.#waiting.set(id, (reply) => {
        this.#waiting.delete(id);
        if (reply instanceof Error) reject(reply);
        else if (reply.error) reject(new Error(`Chromium refused ${method}: ${reply.error.message}`));
        else resolve(reply.result as Result);
      });
      (this.#child.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
  }

  async stop(): Promise<void> {
    this.#child.kill();
    await this.#ended;
    await rm(this.#profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
