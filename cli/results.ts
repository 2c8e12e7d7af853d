import { contestsOf, markable, type Contest, type Count, type RecordState, type Result } from '#election';
import { en, nameOf } from '#election/wording';
import { table } from './terminal.ts';

/** One contest's outcome in words and rows, for the terminal and for a page alike. */
export interface Outcome {
  readonly title: string;
  readonly rows: readonly (readonly [name: string, votes: string, remark: string])[];
  readonly remarks: readonly string[];
}

function describeCount(contest: Contest, count: Count, incomplete: boolean): Outcome {
  const name = (id: string): string => nameOf(en, contest, id);
  const total = (id: string): number => count.totals[id] ?? 0;
  const won = contest.type === 'referendum' ? 'carried' : 'elected';
  return {
    title: contest.title,
    rows: [...markable(contest)]
      .sort((a, b) => total(b) - total(a))
      .map((id) => [name(id), String(total(id)), count.winners.includes(id) ? won : '']),
    remarks: [
      `Ballots: ${count.ballots}, of which ${count.blank} blank and ${count.invalid} invalid.`,
      ...count.ties.map(
        ({ among, drawn }) =>
          `Tie between ${among.map(name).join(' and ')}: ${drawn ? `settled for ${drawn.map(name).join(' and ')}` : 'left open'}.`,
      ),
      ...(count.winners.length === 0 ? ['Nothing is decided.'] : []),
      ...(incomplete ? ['Incomplete: the ballots of a district were withheld.'] : []),
    ],
  };
}

/** The totals over all districts. */
export function outcomesOf(state: RecordState, results: Result['results']): Outcome[] {
  return contestsOf(state).flatMap((contest) =>
    results
      .filter((row) => row.contest === contest.id && row.district === null)
      .map((row) => describeCount(contest, row.count, row.incomplete ?? false)),
  );
}

export function describeResults(state: RecordState, results: Result['results']): string {
  return outcomesOf(state, results)
    .map(({ title, rows, remarks }) =>
      [title, table(rows), ...remarks.map((remark) => `  ${remark}`)].join('\n'),
    )
    .join('\n\n');
}
