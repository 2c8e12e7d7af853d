import { KINDS } from '../battery.ts';
import { decides } from '../rules.ts';
import type { GeneratorName } from '../study.ts';
import type { Judgement, Tally, Verdict } from './judge.ts';
import type { Result } from './results.ts';

/** The first row is the heading. */
export type Table = readonly (readonly string[])[];

export const TITLES: Record<GeneratorName, string> = {
  fortuna: 'Fortuna',
  'aes-ofb': 'AES_OFB',
  randu: 'RANDU',
};

export const VERDICTS: Record<Verdict, string> = {
  passed: 'Fortuna passes.',
  failed: 'Fortuna fails.',
  inconclusive: 'The study is inconclusive: AES_OFB must pass and RANDU must fail, and one of them did not.',
};

const outcome = (passed: boolean): string => (passed ? 'pass' : 'FAIL');
const tally = ({ found, expected }: Tally): string => `${found} (${expected.toFixed(1)} by chance)`;
/** As many places as Dieharder prints. */
const probability = (p: number): string => p.toFixed(8);

export function summaryTable(judgements: readonly Judgement[]): Table {
  const row = (name: string, cell: (judgement: Judgement) => string | number): string[] => [
    name,
    ...judgements.map((judgement) => String(cell(judgement))),
  ];
  return [
    row('Generator', ({ generator }) => TITLES[generator]),
    row('Datasets', ({ datasets }) => datasets),
    row('p-values', ({ pValues }) => pValues),
    row('Our rule', ({ passed }) => outcome(passed)),
    row('p-values that decide', ({ decidingPValues }) => decidingPValues),
    row('Corrected level', ({ correctedLevel }) => probability(correctedLevel)),
    row('Least of those p-values', ({ leastDecidingP }) => probability(leastDecidingP)),
    row('Weak at first', ({ weak }) => weak.found),
    row('Of those, passed with more trials', ({ weak }) => weak.cleared),
    row('Failures', ({ failures }) => failures),
    row('The paper’s rule', ({ paperRule }) => outcome(paperRule.passed)),
    row('p-values under 0.005', ({ paperRule }) => tally(paperRule.lowPValues)),
    row('Spans under 0.1', ({ paperRule, datasets }) =>
      datasets > 1 ? tally(paperRule.narrowSpans) : 'no span',
    ),
    row('Kinds of test failed', ({ paperRule }) => tally(paperRule.failedKinds)),
  ];
}

/** The paper's Table 2, with three columns of ours for each generator. */
export function tableTwo(judgements: readonly Judgement[]): Table {
  const heading = [
    ...['Test', 'Number', 'Dieharder’s opinion', 'Paper: gold', 'Paper: its own', 'Paper: flawed'],
    ...judgements.flatMap(({ generator }) =>
      ['our rule', 'paper’s rule', 'least p'].map((column) => `${TITLES[generator]}: ${column}`),
    ),
  ];
  const rows = KINDS.flatMap((kind) => {
    const cells = judgements.flatMap((judgement) => judgement.cells.filter(({ test }) => test === kind.test));
    if (cells.length === 0) return [];
    const ours = cells.flatMap(({ passed, passedPaperRule, leastP }) => [
      decides(kind) ? outcome(passed) : `(${outcome(passed)})`,
      outcome(passedPaperRule),
      probability(leastP),
    ]);
    const paper = [true, true, kind.paperFlawedPassed].map(outcome);
    return [[kind.name, String(kind.test), kind.doubt ?? 'good', ...paper, ...ours]];
  });
  return [heading, ...rows];
}

/** One flat record, for CSV, JSON and the page alike. */
export function recordOf(result: Result): Record<string, string | number | boolean> {
  const { generator, dataset, kind, statistic, first, resolved } = result;
  return {
    generator,
    dataset,
    test: kind.test,
    statistic,
    ntuple: first.ntuple,
    decides: decides(kind),
    trials: first.samples,
    p: first.p,
    assessment: first.assessment,
    resolvedTrials: resolved.samples,
    resolvedP: resolved.p,
    resolvedAssessment: resolved.assessment,
  };
}

export function pValueTable(results: readonly Result[]): Table {
  const records = results.map(recordOf);
  const text = ([name, value]: [string, unknown]): string =>
    name === 'p' || name === 'resolvedP' ? probability(Number(value)) : String(value);
  return [Object.keys(records[0] ?? {}), ...records.map((record) => Object.entries(record).map(text))];
}
