import { range } from '#crypto-lib';

/** A row of the paper's Table 2. */
export interface Kind {
  /** Dieharder's `-d`. */
  readonly test: number;
  /** The name in Dieharder's output. */
  readonly label: string;
  readonly name: string;
  /** Whether the paper's flawed generator passed. Its other two passed everything. */
  readonly paperFlawedPassed: boolean;
  /** What `dieharder -l` says of a test that it does not call good. Such a test decides nothing. */
  readonly doubt?: 'suspect' | 'do not use';
}

const kind = (test: number, label: string, name: string, passed: boolean, doubt?: Kind['doubt']): Kind => ({
  test,
  label,
  name,
  paperFlawedPassed: passed,
  ...(doubt && { doubt }),
});

export const KINDS: readonly Kind[] = [
  kind(0, 'diehard_birthdays', 'Birthdays', true),
  kind(2, 'diehard_rank_32x32', '32x32 binary rank', false),
  kind(3, 'diehard_rank_6x8', '6x8 binary rank', false),
  kind(4, 'diehard_bitstream', 'Bitstream', true),
  kind(5, 'diehard_opso', 'OPSO', false, 'suspect'),
  kind(6, 'diehard_oqso', 'OQSO', false, 'suspect'),
  kind(7, 'diehard_dna', 'DNA', false, 'suspect'),
  kind(8, 'diehard_count_1s_str', 'Count the 1s (stream)', true),
  kind(9, 'diehard_count_1s_byt', 'Count the 1s (byte)', false),
  kind(10, 'diehard_parking_lot', 'Parking lot', true),
  kind(11, 'diehard_2dsphere', 'Minimum distance (2d)', true),
  kind(12, 'diehard_3dsphere', 'Minimum distance (3d)', true),
  kind(13, 'diehard_squeeze', 'Squeeze', false),
  kind(14, 'diehard_sums', 'Sums', true, 'do not use'),
  kind(15, 'diehard_runs', 'Runs', true),
  kind(16, 'diehard_craps', 'Craps', false),
  kind(100, 'sts_monobit', 'STS monobit', false),
  kind(101, 'sts_runs', 'STS runs', false),
  kind(102, 'sts_serial', 'STS serial', false),
  kind(200, 'rgb_bitdist', 'RGB bit distribution', false),
  kind(201, 'rgb_minimum_distance', 'RGB minimum distance', false),
  kind(202, 'rgb_permutations', 'RGB permutations', false),
  kind(203, 'rgb_lagged_sum', 'RGB lagged sum', false),
  kind(204, 'rgb_kstest_test', 'RGB Kolmogorov-Smirnov', false),
];

/** One start of Dieharder. */
export interface Run {
  readonly kind: Kind;
  /** Dieharder's `-n`. */
  readonly ntuple?: number;
  /** Dieharder's `-p`: how many trials stand behind one p-value. */
  readonly samples: number;
  /** How many p-values it gives. */
  readonly rows: number;
}

export interface Battery {
  readonly runs: readonly Run[];
  readonly instances: number;
  /** Of each instance. */
  readonly words: number;
}

const ROWS: Partial<Record<number, number>> = { 15: 2, 16: 2, 102: 30 };

function run(test: number, samples: number, ntuple?: number): Run {
  const found = KINDS.find((candidate) => candidate.test === test);
  if (!found) throw new RangeError(`Table 2 has no test ${test}.`);
  return { kind: found, samples, rows: ROWS[test] ?? 1, ...(ntuple !== undefined && { ntuple }) };
}

export const PAPER_DATASET = { instances: 400, words: 640_000 };

/** A trial at lag n reads n + 1 million words. The usual 100 trials would read the dataset more than once. */
const laggedSamples = (lag: number): number =>
  Math.min(100, Math.floor((PAPER_DATASET.instances * PAPER_DATASET.words - 1) / (1e6 * (lag + 1))));

export const BATTERIES = {
  /**
   * The paper does not list its settings. These are those of `dieharder -a`, with the lags that need under
   * 4 GB. They come to its 78 if each of the serial test's 30 statistics counts as one.
   */
  paper: {
    ...PAPER_DATASET,
    runs: [
      ...KINDS.filter(({ test }) => test < 200).map(({ test }) => run(test, 100)),
      ...range(12).map((index) => run(200, 100, index + 1)),
      ...range(4).map((index) => run(201, 1000, index + 2)),
      ...range(4).map((index) => run(202, 100, index + 2)),
      ...range(9).map((lag) => run(203, laggedSamples(lag), lag)),
      run(204, 1000),
    ],
  },
  /**
   * Runs of seconds, on the same number of shorter instances. None has under 100 trials: with 20, Dieharder fails
   * one statistic in 400 of a perfect generator for a p-value too near 1.
   */
  quick: {
    instances: PAPER_DATASET.instances,
    words: 32_000,
    runs: [...[0, 4, 8, 11, 15, 100].map((test) => run(test, 100)), run(201, 100, 3), run(202, 100, 4)],
  },
} as const satisfies Record<string, Battery>;

export type BatteryName = keyof typeof BATTERIES;

export const runName = ({ kind: { label }, ntuple }: Run): string =>
  ntuple === undefined ? label : `${label}-${ntuple}`;
