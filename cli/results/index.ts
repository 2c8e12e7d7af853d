import {
  candidatesOf,
  contestsOf,
  isTotal,
  type Contest,
  type ContestCount,
  type ContestOutcome,
  type RecordState,
} from '#election';
import { en, listNameOf, nameOf } from '#election/wording';
import { table } from '../terminal.ts';
import type { Counted, Names } from './counted.ts';
import { remarksOn } from './remarks.ts';
import { tablesOf, type Table } from './tables.ts';

export type { Names, Table };

/** One contest's outcome, for the terminal and for a page alike. */
export interface Outcome {
  readonly title: string;
  readonly tables: readonly Table[];
  readonly remarks: readonly string[];
}

export function describeCount(counted: Counted, names: Names): Outcome {
  return { title: names.title, tables: tablesOf(counted, names), remarks: remarksOn(counted, names) };
}

function namesIn(contest: Contest, count: ContestCount): Names {
  const marks =
    contest.type === 'referendum' ? Object.keys(count.totals) : candidatesOf(contest).map(({ id }) => id);
  return {
    title: contest.title,
    marks: new Map(marks.map((id) => [id, nameOf(en, contest, id)])),
    lists: new Map(
      contest.type === 'list' ? contest.lists.map(({ id }) => [id, listNameOf(contest, id)]) : [],
    ),
    questions:
      contest.type === 'referendum'
        ? contest.questions && new Map(contest.questions.map(({ id, title }) => [id, title]))
        : undefined,
    closed: contest.type === 'list' && contest.closed,
  };
}

/** The totals over all districts. */
export function outcomesOf(state: RecordState, results: readonly ContestOutcome[]): Outcome[] {
  const heavy = new Set(
    state.charter.entry.body.districts.filter(({ weight }) => weight > 1).map(({ id }) => id),
  );
  return contestsOf(state).flatMap((contest) => {
    const rows = results.filter((row) => row.contest === contest.id);
    const weighted = rows.some(({ district }) => district !== null && heavy.has(district));
    return rows
      .filter(isTotal)
      .map((row) => describeCount({ ...row, weighted }, namesIn(contest, row.count)));
  });
}

export function outcomeText({ title, tables, remarks }: Outcome): string {
  return [title, tables.map((rows) => table(rows)).join('\n\n'), ...remarks.map((remark) => `  ${remark}`)]
    .filter(Boolean)
    .join('\n');
}

export function describeResults(state: RecordState, results: readonly ContestOutcome[]): string {
  return outcomesOf(state, results).map(outcomeText).join('\n\n');
}
