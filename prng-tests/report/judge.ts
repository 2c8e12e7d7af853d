import { KINDS, type Kind } from '../battery.ts';
import {
  chanceOfLittleSpan,
  correctedLevel,
  decides,
  fails,
  PAPER_LEVEL,
  spansTooLittle,
  underPaperLevel,
} from '../rules.ts';
import { GENERATORS, type GeneratorName } from '../study.ts';
import type { Result } from './results.ts';

/** How often something happened, and how often it would on average with a perfect generator. */
export interface Tally {
  readonly found: number;
  readonly expected: number;
}

/** One generator under one kind of test. */
export interface Cell {
  readonly test: number;
  readonly leastP: number;
  /** For a kind that decides nothing, what our rule would say. */
  readonly passed: boolean;
  readonly passedPaperRule: boolean;
}

export interface Judgement {
  readonly generator: GeneratorName;
  readonly datasets: number;
  readonly passed: boolean;
  readonly pValues: number;
  readonly decidingPValues: number;
  readonly correctedLevel: number;
  readonly leastDecidingP: number;
  /** Deciding results that were weak at first, and those of them that more trials did not fail. */
  readonly weak: { readonly found: number; readonly cleared: number };
  readonly failures: number;
  readonly paperRule: {
    readonly passed: boolean;
    readonly lowPValues: Tally;
    readonly narrowSpans: Tally;
    readonly failedKinds: Tally;
  };
  readonly cells: readonly Cell[];
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const leastP = (results: readonly Result[]): number =>
  results.reduce((least, { first }) => Math.min(least, first.p), 1);

/** For each statistic, its p-value on each dataset. */
function seriesOf(results: readonly Result[]): number[][] {
  const series = new Map<string, number[]>();
  for (const { statistic, first } of results)
    series.set(statistic, [...(series.get(statistic) ?? []), first.p]);
  return [...series.values()];
}

/** It takes the statistics as independent, and the paper's two conditions too. Both are nearly so. */
const chanceOfFailingPaperRule = (series: readonly number[][]): number =>
  1 -
  series.reduce(
    (chance, { length }) => chance * (1 - PAPER_LEVEL) ** length * (1 - chanceOfLittleSpan(length)),
    1,
  );

function cellOf({ test }: Kind, results: readonly Result[], level: number): Cell {
  return {
    test,
    leastP: leastP(results),
    passed: !results.some((result) => fails(result, level)),
    passedPaperRule: !underPaperLevel(leastP(results)) && !seriesOf(results).some(spansTooLittle),
  };
}

function judgeOne(generator: GeneratorName, results: readonly Result[]): Judgement {
  const deciding = results.filter(({ kind }) => decides(kind));
  const level = correctedLevel(deciding.length);
  const failures = deciding.filter((result) => fails(result, level)).length;
  const weak = deciding.filter(({ first }) => first.assessment === 'WEAK');
  const byKind = KINDS.map((kind) => ({ kind, own: results.filter((each) => each.kind === kind) })).filter(
    ({ own }) => own.length > 0,
  );
  const cells = byKind.map(({ kind, own }) => cellOf(kind, own, level));
  const series = seriesOf(results);
  const failedKinds = cells.filter((cell) => !cell.passedPaperRule).length;
  return {
    generator,
    datasets: new Set(results.map(({ dataset }) => dataset)).size,
    passed: failures === 0,
    pValues: results.length,
    decidingPValues: deciding.length,
    correctedLevel: level,
    leastDecidingP: leastP(deciding),
    weak: {
      found: weak.length,
      cleared: weak.filter(({ resolved }) => resolved.assessment === 'PASSED').length,
    },
    failures,
    paperRule: {
      passed: failedKinds === 0,
      lowPValues: {
        found: results.filter(({ first }) => underPaperLevel(first.p)).length,
        expected: results.length * PAPER_LEVEL,
      },
      narrowSpans: {
        found: series.filter(spansTooLittle).length,
        expected: sum(series.map(({ length }) => chanceOfLittleSpan(length))),
      },
      failedKinds: {
        found: failedKinds,
        expected: sum(byKind.map(({ own }) => chanceOfFailingPaperRule(seriesOf(own)))),
      },
    },
    cells,
  };
}

/** Each generator that has results. */
export function judge(results: readonly Result[]): Judgement[] {
  return GENERATORS.flatMap((generator) => {
    const own = results.filter((result) => result.generator === generator);
    return own.length > 0 ? [judgeOne(generator, own)] : [];
  });
}

/** `inconclusive` if a control did not do as it must, whatever Fortuna did. */
export type Verdict = 'passed' | 'failed' | 'inconclusive';

export function verdictOf(judgements: readonly Judgement[]): Verdict {
  const passed = (name: GeneratorName): boolean | undefined =>
    judgements.find(({ generator }) => generator === name)?.passed;
  if (passed('aes-ofb') === false || passed('randu') === true) return 'inconclusive';
  return passed('fortuna') ? 'passed' : 'failed';
}
