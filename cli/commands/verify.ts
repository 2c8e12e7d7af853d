import { systemRandom } from '#crypto-lib';
import type { RecordSource } from '#election';
import { remoteRecord, verifyRecord, type Verdict } from '#verifier';
import { localRecord } from '#verifier/folder';
import { Option, type Command } from 'commander';
import { ARITHMETIC_NAMES, loadBackend } from '../arithmetic.ts';
import { lifetime } from '../lifetime.ts';
import { fingerprintOption, isAddress, jsonOption } from '../options.ts';
import { describeResults } from '../results/index.ts';
import { print, printJson, progressMeter, table } from '../terminal.ts';

export const RECORD_HELP = 'a record’s folder or archive, or an election’s address';

export function openRecord(place: string): Promise<RecordSource> {
  return isAddress(place) ? remoteRecord(place) : localRecord(place);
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

function section(heading: string, items: readonly string[]): string {
  return items.length > 0 ? [heading, ...items.map((item) => `  - ${item}`)].join('\n') : '';
}

export function describeVerdict({ report, state }: Verdict): string {
  const checks = table(report.checks.map(({ name, ok, detail }) => [ok ? 'ok' : 'FAILED', name, detail]));
  if (!state) {
    const early = report.checks.at(-1)?.name === 'complete' && report.state !== 'cancelled';
    const hint = early ? ' If the election is still under way, give --in-progress.' : '';
    return [
      report.title,
      checks,
      section('The record discloses:', report.notes),
      report.fault?.detail,
      report.verdict + hint,
    ]
      .filter(Boolean)
      .join('\n\n');
  }
  const compared = report.checks.some(({ name }) => name === 'fingerprint');
  return [
    report.title,
    checks,
    section('No verifier can check:', report.limits),
    describeResults(state, report.results),
    section('The record discloses:', report.notes),
    report.verdict,
    `Head: ${state.head}`,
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
