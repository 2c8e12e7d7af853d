import { candidatesOf, type ChannelFigures, type Contest, type ContestOutcome } from '#election';
import { en, listNameOf, nameOf } from '#election/wording';
import { toCsv, type Cell } from './csv.ts';

const HEADINGS = [
  'contest',
  'district',
  'kind',
  'id',
  'name',
  'list',
  'online',
  'paper',
  'total',
  'seats',
  'outcome',
];

function rowsOf(contest: Contest, { district, count, online, paper, incomplete }: ContestOutcome): Cell[][] {
  const row = (
    kind: string,
    id: string,
    name: string,
    figure: (own: ChannelFigures) => Cell,
    more: { list?: string; seats?: number; outcome?: string } = {},
  ): Cell[] => [
    contest.id,
    district ?? '',
    kind,
    id,
    name,
    more.list,
    figure(online ?? count),
    paper && figure(paper),
    figure(count),
    more.seats,
    more.outcome,
  ];
  const outcome = (id: string): string => {
    if (count.winners.includes(id)) return contest.type === 'referendum' ? 'carried' : 'elected';
    return count.runnersUp.includes(id) ? 'runner-up' : '';
  };
  const turnout = (['ballots', 'blank', 'invalid'] as const).map((kind) =>
    row(kind, '', '', (own) => own[kind], { outcome: incomplete && 'incomplete' }),
  );
  if (contest.type === 'referendum') {
    const carried = (mark: string): string =>
      outcome(mark.endsWith('/yes') ? mark.slice(0, -'/yes'.length) : mark);
    return [
      ...turnout,
      ...Object.keys(count.totals).map((mark) =>
        row('answer', mark, nameOf(en, contest, mark), (own) => own.totals[mark], { outcome: carried(mark) }),
      ),
    ];
  }
  if (contest.type !== 'list') {
    return [
      ...turnout,
      ...candidatesOf(contest).map(({ id, name }) =>
        row('candidate', id, name, (own) => own.totals[id], { outcome: outcome(id) }),
      ),
    ];
  }
  return [
    ...turnout,
    ...contest.lists.flatMap((list) => [
      row('list', list.id, listNameOf(contest, list.id), (own) => own.listTotals?.[list.id], {
        seats: count.seats?.[list.id],
      }),
      ...list.candidates.map(({ id, name }) =>
        row('candidate', id, name, (own) => (contest.closed ? undefined : own.totals[id]), {
          list: list.id,
          outcome: outcome(id),
        }),
      ),
    ]),
  ];
}

/** One row for each figure. An empty district is the total over all of them. */
export function resultsCsv(contests: readonly Contest[], results: readonly ContestOutcome[]): string {
  return toCsv([
    HEADINGS,
    ...contests.flatMap((contest) =>
      results.filter((own) => own.contest === contest.id).flatMap((own) => rowsOf(contest, own)),
    ),
  ]);
}

/** The votes of each candidate at each stage of the counts that have stages. */
export function stagesCsv(
  contests: readonly Contest[],
  results: readonly ContestOutcome[],
): string | undefined {
  const rows = contests.flatMap((contest) => {
    const stages =
      results.find((own) => own.contest === contest.id && own.district === null)?.count.stages ?? [];
    return stages.flatMap(({ action, who, totals }, index) =>
      candidatesOf(contest).map(({ id, name }) => [
        contest.id,
        index + 1,
        action,
        who.join(' '),
        id,
        name,
        totals[id],
      ]),
    );
  });
  return rows.length > 0
    ? toCsv([['contest', 'stage', 'action', 'of', 'id', 'name', 'votes'], ...rows])
    : undefined;
}
