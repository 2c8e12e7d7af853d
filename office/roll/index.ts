export { ENCODINGS } from '../text.ts';
export { describeProblem, describeSource, requireSound, rollCsv } from './describe.ts';
export { parseRoll, readRoll, type Districts, type Roll, type RollOptions, type Voter } from './roll.ts';
export type { Problem } from './table.ts';
