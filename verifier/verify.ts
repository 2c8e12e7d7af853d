import { equalBytes } from '#crypto-lib';
import {
  CheckFailure,
  CHECKS,
  concerning,
  ensure,
  excludedCards,
  hasReached,
  placeOf,
  readFile,
  stageOf,
  writeDocument,
  type CheckName,
  type ContestOutcome,
  type DistrictOutcome,
  type Kind,
  type RecordSource,
  type RecordState,
  type Result,
  type StageName,
} from '#election';
import { RecordReader, type CheckedRecord, type ReaderOptions } from './reader.ts';
import { isFinal, type Tools } from './shuffles.ts';
import { describeSkipped, tally, type Tally } from './tally.ts';

export interface Report {
  readonly valid: boolean;
  /** The stage that the record reaches, or had reached where a check failed. */
  readonly state: StageName;
  readonly fingerprint: string | null;
  /** The checks that the whole record passed, then the one that failed, if any. */
  readonly checks: readonly { readonly name: CheckName; readonly ok: boolean; readonly detail: string }[];
  /** What a valid record discloses, and a reader should know. */
  readonly notes: readonly string[];
  readonly districts: readonly DistrictOutcome[];
  readonly results: readonly ContestOutcome[];
}

export interface Verdict {
  readonly report: Report;
  /** Present if the record is valid. */
  readonly state?: RecordState;
  readonly tally?: Tally;
}

export interface VerifyOptions extends ReaderOptions, Tools {
  /** Accept a record that has no result yet. */
  readonly inProgress?: boolean;
}

/** The checks that are made while reading, each with the kind of entry that first gives it something to check. */
const READING: Partial<Record<CheckName, Kind>> = {
  log: 'charter',
  chain: 'charter',
  checkpoint: 'charter',
  signatures: 'charter',
  order: 'charter',
  charter: 'charter',
  deals: 'deal',
  joins: 'join',
  manifest: 'manifest',
  references: 'endorsement',
  drills: 'drill',
  roll: 'roll',
  ballots: 'opening',
  close: 'close',
  seals: 'seal',
  paper: 'paper',
};

async function checkResult(
  { state, files }: CheckedRecord,
  counted: Tally,
  passed: CheckName[],
): Promise<Result | undefined> {
  const published = state.find('result');
  if (!published) return undefined;
  const { threshold } = state.charter.entry.body;
  const shortfall = (valid: number, what: string): string =>
    [`it has ${valid} valid ${what}, and needs ${threshold}.`, ...describeSkipped(counted)].join(' ');
  return concerning(placeOf(published.number, published.entry), async () => {
    ensure(isFinal(state, counted.chain), 'shuffles', shortfall(counted.chain.steps.length, 'shuffles'));
    passed.push('shuffles');
    ensure(counted.result, 'decryptions', shortfall(counted.decrypted.trustees.length, 'decryptions'));
    passed.push('decryptions');
    const file = await readFile(files, published.entry.body.file);
    ensure(
      equalBytes(file, writeDocument(counted.result)),
      'result',
      'it differs from the count of the decrypted ballots',
    );
    passed.push('result');
    return counted.result;
  });
}

function notesOn(state: RecordState, counted: Tally | undefined): string[] {
  const { minimumBallots } = state.charter.entry.body.terms;
  const revisions = state.all('paper').length;
  const districts = counted?.result?.districts ?? [];
  return [
    ...[...excludedCards(state)].map(
      (card) =>
        `The card ${card} has two different confirmed ballots. Neither counts, and every code server has cheated.`,
    ),
    ...(counted ? describeSkipped(counted) : []),
    ...(revisions > 0
      ? ['The result includes votes on paper. The officer attests their totals; no verifier can check them.']
      : []),
    ...(revisions > 1
      ? [`The officer signed ${revisions} versions of the paper totals. The last one counts.`]
      : []),
    ...districts.flatMap(({ district, ballots, withheld, unreadable }) => [
      ...(ballots === 0 ? [`Nobody voted in the district "${district}".`] : []),
      ...(withheld
        ? [
            `The district "${district}" has fewer ballots (${ballots}) than the ${minimumBallots} that secrecy requires. They were withheld, so its contests’ totals are incomplete.`,
          ]
        : []),
      ...(ballots === 1 && !withheld
        ? [`The district "${district}" has a single ballot, so its result shows how that voter voted.`]
        : []),
      ...(unreadable.length > 0
        ? [
            `In the district "${district}", ${unreadable.length} of the ballots held no valid selection and are counted as invalid.`,
          ]
        : []),
    ]),
  ];
}

/** Runs every check on a record, down to the winners. It needs nothing but the record. */
export async function verifyRecord(source: RecordSource, options: VerifyOptions): Promise<Verdict> {
  const reader = new RecordReader(options);
  const passed: CheckName[] = [];
  const report = (failure: CheckFailure | undefined, notes: string[] = [], result?: Result): Report => ({
    valid: !failure,
    state: reader.state ? stageOf(reader.state).name : 'chartering',
    fingerprint: reader.state?.fingerprint ?? options.fingerprint ?? null,
    checks: [
      ...passed.map((name) => ({ name, ok: true, detail: CHECKS[name] })),
      ...(failure ? [{ name: failure.check, ok: false, detail: failure.message }] : []),
    ],
    notes,
    districts: result?.districts ?? [],
    results: result?.results ?? [],
  });
  try {
    const record = await reader.read(source);
    const { state } = record;
    if (options.fingerprint) passed.push('fingerprint');
    for (const [name, kind] of Object.entries(READING)) if (state.find(kind)) passed.push(name as CheckName);
    const counted = hasReached(state, 'counting') ? await tally(record, options) : undefined;
    const result = counted && (await checkResult(record, counted, passed));
    passed.push('files');
    ensure(
      result ?? options.inProgress,
      'complete',
      `the record ends at the stage "${stageOf(state).name}", without a result`,
    );
    if (result) passed.push('complete');
    return { report: report(undefined, notesOn(state, counted), result), state, tally: counted };
  } catch (error) {
    if (error instanceof CheckFailure) return { report: report(error) };
    throw error;
  }
}
