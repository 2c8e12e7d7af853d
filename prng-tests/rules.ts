import type { Kind } from './battery.ts';
import type { Statistic } from './rows.ts';

/** The paper's section 5.3. */
export const PAPER_LEVEL = 0.005;
export const PAPER_SPAN = 0.1;

/** The chance that our correction for multiple tests rejects a perfect generator, over all its datasets. */
export const FAMILY_LEVEL = 0.01;

/** Bonferroni's bound. It holds however the p-values depend on each other, and runs do share a dataset. */
export const correctedLevel = (decidingCount: number): number => FAMILY_LEVEL / decidingCount;

/** A test that Dieharder itself doubts is shown, and decides nothing. */
export const decides = (kind: Kind): boolean => kind.doubt === undefined;

/**
 * The rule that decides: a first p-value under the corrected level, or a result that Dieharder resolves as failed.
 * Dieharder fails a p-value over 0.999999 too, and `FAMILY_LEVEL` does not cover that chance.
 */
export function fails({ first, resolved }: Statistic, level: number): boolean {
  return first.p < level || resolved.assessment === 'FAILED';
}

export const underPaperLevel = (p: number): boolean => p < PAPER_LEVEL;

/** Of one statistic's p-values, one from each dataset. A single value has no span to judge. */
export function spansTooLittle(values: readonly number[]): boolean {
  return values.length > 1 && Math.max(...values) - Math.min(...values) < PAPER_SPAN;
}

/** The chance that so many independent uniform values span less than the paper asks. */
export function chanceOfLittleSpan(count: number): number {
  return count > 1 ? count * PAPER_SPAN ** (count - 1) - (count - 1) * PAPER_SPAN ** count : 0;
}
