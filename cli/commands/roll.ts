import { describeProblem, readRoll } from '#office';
import { Option, type Command } from 'commander';
import { jsonOption } from '../options.ts';
import { print, printJson, say, table } from '../terminal.ts';

const PREVIEW = 10;

export const encodingOption = (): Option =>
  new Option('--encoding <name>', 'the roll’s encoding, if it is not detected rightly');

/** Windows-1252 is a guess: any bytes read as it. */
export function sayEncoding(encoding: string): void {
  if (encoding === 'windows-1252')
    say('The roll was read as Windows-1252. If names look wrong, name another encoding with --encoding.');
}

async function check(path: string, options: { encoding?: string; json?: boolean }): Promise<void> {
  const { voters, problems, encoding } = await readRoll(path, options);
  sayEncoding(encoding);
  if (problems.length > 0) process.exitCode = 1;
  const rows = voters
    .slice(0, PREVIEW)
    .map(({ id, name, email, district = '' }) => [id, name, email, district]);
  if (options.json) printJson({ voters, problems });
  else if (problems.length > 0) print(problems.map(describeProblem).join('\n'));
  else
    print(
      `${table([['id', 'name', 'email', 'district'], ...rows], '')}\n\nVoters: ${voters.length}. No problems.`,
    );
}

export function addRoll(program: Command): void {
  program
    .command('roll')
    .description('work with a roll of voters')
    .command('check')
    .description('read a roll, and list every problem with its row')
    .argument('<file>', 'CSV or tab-separated text')
    .addOption(encodingOption())
    .addOption(jsonOption())
    .action(check);
}
