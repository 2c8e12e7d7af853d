export type { RankedBallot, RankedBallots } from './ballots.ts';
export { readBlt, writeBlt, type Blt, type BltBallot } from './blt.ts';
export { LIST_METHODS, MARK_METHODS, RANKED_METHODS } from './count.ts';
export type {
  Connection,
  Count,
  ListMethod,
  MarkMethod,
  Method,
  RankedMethod,
  Stage,
  Tie,
  TieBreak,
} from './count.ts';
export type { CandidateTotal, ListTotal, ListTotals } from './list-totals.ts';
export { countLists } from './lists.ts';
export { countMarks, type MarkTotals } from './marks.ts';
export { countRanked, firstFigures } from './ranked.ts';
export { readListTotals } from './read-lists.ts';
