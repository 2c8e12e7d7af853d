import { systemRandom } from '#crypto-lib';
import type { RecordSource } from '#election';
import { liveRecord, verifyRecord, type Verdict } from '#verifier';
import { folderRecord } from '#verifier/folder';
import { Client } from '#voting-server/api';
import { Option, type Command } from 'commander';
import { ARITHMETIC_NAMES, loadBackend } from '../arithmetic.ts';
import { lifetime } from '../lifetime.ts';
import { fingerprintOption, isAddress, jsonOption } from '../options.ts';
import { describeResults } from '../results/index.ts';
import { print, printJson, progressMeter, table } from '../terminal.ts';

export const RECORD_HELP = 'a record’s folder, or a ballot box’s address';

export function openRecord(place: string): Promise<RecordSource> {
  return isAddress(place) ? liveRecord(new Client(place)) : folderRecord(place);
}

export interface VerifyOptions {
  readonly fingerprint?: string;
  readonly arithmetic?: string;
  readonly inProgress?: boolean;
}

export async function verifyAt(
  place: string,
  { fingerprint, arithmetic, inProgress }: VerifyOptions,
): Promise<Verdict> {
  const source = await openRecord(place);
  const backend = await loadBackend(arithmetic);
  const runner = await lifetime.runner(arithmetic);
  return verifyRecord(source, {
    fingerprint,
    inProgress,
    backend,
    runner,
    random: systemRandom,
    progress: progressMeter(),
  });
}

export function describeVerdict({ report, state }: Verdict): string {
  const failed = report.checks.find(({ ok }) => !ok);
  const checks = table(report.checks.map(({ name, ok, detail }) => [ok ? 'ok' : 'FAILED', name, detail]));
  if (failed ?? !state) {
    const hint =
      failed?.name === 'complete' ? ' If the election is still under way, give --in-progress.' : '';
    return `${checks}\n\nThe record is NOT valid: it fails the check "${failed?.name ?? ''}".${hint}`;
  }
  const compared = report.checks.some(({ name }) => name === 'fingerprint');
  return [
    state.charter.entry.body.terms.title,
    checks,
    describeResults(state, report.results),
    report.notes.join('\n'),
    report.state === 'finished'
      ? 'The record is valid.'
      : `The record is valid so far. It is at the stage "${report.state}".`,
    `Fingerprint: ${state.fingerprint}${compared ? '' : '\nCompare it with the one on a voting card, or give that with --fingerprint.'}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function addVerify(program: Command): void {
  program
    .command('verify')
    .description('run every check on a record, and count it again')
    .argument('<record>', RECORD_HELP)
    .addOption(fingerprintOption())
    .addOption(
      new Option('--arithmetic <name>', 'whose big-number arithmetic to use').choices(ARITHMETIC_NAMES),
    )
    .option('--in-progress', 'accept a record that has no result yet')
    .addOption(jsonOption())
    .action(async (place: string, options: VerifyOptions & { json?: boolean }) => {
      const verdict = await verifyAt(place, options);
      if (options.json) printJson(verdict.report);
      else print(describeVerdict(verdict));
      if (!verdict.report.valid) process.exitCode = 1;
    });
}
