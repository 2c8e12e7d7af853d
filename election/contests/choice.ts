import { at, range } from '#crypto-lib';
import type { ContestModel, Line } from './model.ts';
import { repeats, type Contest } from './schema.ts';

export const ANSWERS = ['yes', 'no'] as const;

/** The ids of what can be marked, in the ballot's order. */
export function markable(contest: Contest): readonly string[] {
  return contest.type === 'referendum' ? ANSWERS : contest.candidates.map(({ id }) => id);
}

export function mostMarks(contest: Contest): number {
  if (contest.type === 'referendum') return 1;
  return contest.type === 'approval' ? contest.candidates.length : (contest.maximum ?? contest.seats);
}

/** One group: the candidates, then as many blanks as there are marks. Unused marks take the first blanks. */
export function choiceModel(contest: Contest): ContestModel {
  const ids = markable(contest);
  const take = mostMarks(contest);
  const markLines = ids.map((id, option): Line => ({ meaning: { kind: 'mark', id }, options: [option] }));
  const countLine = (count: number): Line => ({
    meaning: { kind: 'count', count },
    options: range(take - count, ids.length),
  });
  return {
    groups: [{ size: ids.length + take, take }],
    flaws() {
      if (contest.type === 'referendum') return [];
      const names = contest.candidates.map(({ name }) => name.normalize('NFC').trim());
      const limits = {
        seats: contest.seats,
        maximum: contest.type === 'choice' ? (contest.maximum ?? 0) : 0,
      };
      return [
        ...repeats(ids, (index) => `/candidates/${index}/id`),
        // A check line names its candidate, so two of one name could be swapped unnoticed.
        ...repeats(names, (index) => `/candidates/${index}/name`),
        ...Object.entries(limits)
          .filter(([, limit]) => limit > ids.length)
          .map(([field]) => ({ path: `/${field}`, message: `must not exceed the ${ids.length} candidates` })),
      ];
    },
    lines: () => [...markLines, ...range(take).map(countLine)],
    allows: ({ marks }) =>
      marks.length <= take && ids.filter((id) => marks.includes(id)).length === marks.length,
    linesOf: ({ marks }) => [
      ...markLines.filter((_, option) => marks.includes(at(ids, option))),
      ...(marks.length < take ? [countLine(marks.length)] : []),
    ],
    read: (options) => ({
      marks: options.filter((option) => option < ids.length).map((option) => at(ids, option)),
    }),
  };
}
