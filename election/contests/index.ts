import { choiceModel } from './choice.ts';
import type { ContestModel } from './model.ts';
import type { Contest } from './schema.ts';

export { markable, mostMarks } from './choice.ts';
export type { Line, Meaning, Vote } from './model.ts';
export { Contest, type Candidate } from './schema.ts';

export function modelOf(contest: Contest): ContestModel {
  return choiceModel(contest);
}
