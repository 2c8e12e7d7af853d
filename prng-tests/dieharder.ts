import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { UserError } from '#election';
import type { Run } from './battery.ts';

/** Words on standard input, or one of Dieharder's own generators. Never a file, which it would rewind. */
export type Input =
  | { readonly words: AsyncIterable<Uint8Array> | Iterable<Uint8Array> }
  | { readonly generator: number; readonly seed: number };

/** Without the column for speed, whose measurement would use up the first ten million words. */
const COLUMNS = ['test_name', 'ntuple', 'tsamples', 'psamples', 'pvalues', 'assessment'];

function commandLine({ kind, ntuple, samples }: Run, input: Input): string[] {
  return [
    // Dieharder ignores -S without -s 1.
    ...('words' in input ? ['-g', 200] : ['-g', input.generator, '-S', input.seed, '-s', 1]),
    ...['-d', kind.test, '-p', samples],
    ...(ntuple === undefined ? [] : ['-n', ntuple]),
    // More trials of a flawed test would only resolve its own flaw.
    ...(kind.doubt ? [] : ['-Y', 1]),
    // -k 2 differs only far out in the tail, where it takes hours over a bad generator.
    ...['-k', 1],
    ...COLUMNS.flatMap((column) => ['-D', column]),
  ].map(String);
}

async function start(args: readonly string[], input: Input | null, signal?: AbortSignal): Promise<string> {
  const child = spawn('dieharder', args, { ...(signal && { signal }) });
  let inputFault: Error | undefined;
  async function* words(): AsyncGenerator<Uint8Array> {
    try {
      if (input && 'words' in input) yield* input.words;
    } catch (error) {
      inputFault = error as Error;
    }
  }
  // Dieharder closes the pipe when it has read enough. If that is too soon, rows will be missing.
  const feeding = pipeline(words, child.stdin).catch(() => undefined);
  try {
    const [out, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    await feeding;
    if (inputFault) throw inputFault;
    return out + errors;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall !== 'spawn dieharder') throw error;
    throw new UserError(
      'The program dieharder could not be started.',
      'Install it (on Debian or Ubuntu: apt install dieharder), and run the command again.',
    );
  }
}

/** Gives the command and all that it printed. The exit status is 0 whatever happened, so it is not read. */
export async function runDieharder(run: Run, input: Input, signal?: AbortSignal): Promise<string> {
  const args = commandLine(run, input);
  return `# dieharder ${args.join(' ')}\n${await start(args, input, signal)}`;
}

export async function dieharderVersion(): Promise<string> {
  return /version (\S+)/.exec(await start(['-l'], null))?.[1] ?? 'unknown';
}
