import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { UserError } from '#election';
import type { Progress } from '#verifier';

/** Text from a record or a roll must not be able to steer the terminal. */
function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, '\ufffd');
}

/** A result, to standard output. */
export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

const CLEAR_LINE = '\r\x1b[K';

/** A message, to standard error. */
export function say(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ''}${harmless(text)}\n`);
}

/** Quiet about steps that end at once. On a terminal it keeps to one line. */
export function progressMeter(): Progress {
  const interval = process.stderr.isTTY ? 500 : 10_000;
  let last = performance.now();
  return (step, done, total) => {
    const due = performance.now() - last > interval;
    if (due) last = performance.now();
    const line = `${step}: ${done} of ${total}`;
    if (!process.stderr.isTTY) {
      if (due && done < total) say(line);
    } else if (done === total) process.stderr.write(CLEAR_LINE);
    else if (due) process.stderr.write(CLEAR_LINE + line);
  };
}

/** Asks on the terminal without showing what is typed. */
export async function askSecretly(question: string): Promise<string> {
  const silence = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output: silence, terminal: true });
  reader.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  process.stderr.write(question);
  try {
    return await reader.question('');
  } catch {
    throw new UserError('Nothing was typed.', 'Run the command again.');
  } finally {
    reader.close();
    process.stderr.write('\n');
  }
}

export function table(rows: readonly (readonly string[])[], indent = '  '): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  const align = (cell: string, column: number): string =>
    /^[\d.]+$/.test(cell) && column > 0
      ? cell.padStart(widths[column] ?? 0)
      : cell.padEnd(widths[column] ?? 0);
  return rows.map((row) => (indent + row.map(align).join('  ')).trimEnd()).join('\n');
}
