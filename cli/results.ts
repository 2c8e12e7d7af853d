import {
  candidatesOf,
  contestsOf,
  type ChannelFigures,
  type Contest,
  type ContestCount,
  type ContestOutcome,
  type RecordState,
  type Tie,
} from '#election';
import { en, listNameOf, nameOf } from '#election/wording';
import { table } from './terminal.ts';

/** One contest's outcome in words and tables, for the terminal and for a page alike. Each table starts with its headings. */
export interface Outcome {
  readonly title: string;
  readonly tables: readonly (readonly (readonly string[])[])[];
  readonly remarks: readonly string[];
}

/** What is counted, by name. */
export interface Names {
  readonly title: string;
  /** The candidates or answers, in the ballot's order. */
  readonly marks: ReadonlyMap<string, string>;
  readonly lists: ReadonlyMap<string, string>;
  /** A referendum's, if it has several. */
  readonly questions?: ReadonlyMap<string, string>;
  readonly closed?: boolean;
}

type Counted = Pick<ContestOutcome, 'count' | 'online' | 'paper' | 'incomplete'>;

const TIES: Record<Tie['about'], string> = {
  seat: 'Tie',
  exclusion: 'Tie for exclusion',
  surplus: 'Tie for the next transfer',
  'list-seat': 'Tie for a seat',
  order: 'Tie in the order of runners-up',
};
const SETTLED: Record<Tie['settled'], string> = {
  lot: 'the lot',
  'earlier-stage': 'an earlier stage',
  rule: 'the rule',
  open: '',
};

function describeTie({ about, among, settled, drawn, stage }: Tie, names: Names): string {
  const known = about === 'list-seat' ? names.lists : new Map([...(names.questions ?? []), ...names.marks]);
  const named = (ids: readonly string[]): string => ids.map((id) => known.get(id) ?? id).join('; ');
  const outcome = drawn ? `${SETTLED[settled]} picks ${named(drawn)}` : 'left open';
  return `${TIES[about]}${stage ? ` at stage ${stage}` : ''} (${named(among)}): ${outcome}.`;
}

function referendumRemarks(count: ContestCount, { questions }: Names): string[] {
  if (count.method !== 'referendum') return [];
  const { quorum, electorate, winners } = count;
  const verdict = (id: string, accepted: boolean): string => {
    if (quorum?.met === false || count.ballots === count.blank + count.invalid) return 'not decided';
    if (!accepted) return 'rejected';
    return !questions || winners.includes(id)
      ? 'accepted'
      : 'accepted, but it does not win the deciding question';
  };
  return [
    ...(quorum
      ? [
          `Quorum: ${quorum.required} ballots of an electorate of ${electorate}; ${quorum.met ? 'met' : 'NOT met'}.`,
        ]
      : []),
    ...count.questions.map(
      ({ id, required, accepted }) =>
        `${questions?.get(id) ?? 'The question'}: ${verdict(id, accepted)} (yes votes needed: ${required}).`,
    ),
  ];
}

function remarksOn({ count, online, paper, incomplete }: Counted, names: Names): string[] {
  const turnout = (label: string, { ballots, blank, invalid }: ChannelFigures): string =>
    `${label}: ${ballots}, of which ${blank} blank and ${invalid} invalid.`;
  // A file of list totals need not say how many ballots gave them.
  const untold = count.ballots === 0 && count.winners.length > 0;
  const remarks = [
    !untold && turnout('Ballots', count),
    online && turnout('Online', online),
    paper && turnout('On paper', paper),
    ...referendumRemarks(count, names),
    count.quota !== undefined && `Quota: ${count.quota}.`,
    count.majority !== undefined && `Absolute majority: ${count.majority}.`,
    // The order of runners-up on every list would bury the ties that decide a seat.
    ...count.ties
      .filter(({ about, list }) => about !== 'order' || !list)
      .map((tie) => describeTie(tie, names)),
    count.ties.some(({ about, list }) => about === 'order' && list) &&
      'Some runners-up on a list are tied; --json names them.',
    count.undecided > 0 && `Places that wait for an open tie: ${count.undecided}.`,
    count.vacant > 0 && `Seats left vacant: ${count.vacant}.`,
    incomplete && 'Incomplete: the ballots of a district were withheld.',
  ];
  return remarks.filter((remark) => typeof remark === 'string');
}

export function describeCount(counted: Counted, names: Names): Outcome {
  const { count, online, paper } = counted;
  const channels = online && paper ? [online, paper, count] : [count];
  const headings = (last: string): string[] => (channels.length > 1 ? ['online', 'paper', last] : [last]);
  const name = (id: string): string => names.marks.get(id) ?? id;
  const standing = [...count.winners, ...count.runnersUp].filter((id) => names.marks.has(id));
  const ids =
    count.method === 'referendum'
      ? [...names.marks.keys()]
      : [...new Set([...standing, ...(count.seats ? [] : names.marks.keys())])];
  const place = (id: string): string => {
    if (count.method === 'referendum') return '';
    const queue = Object.values(count.runnersUpByList ?? { all: count.runnersUp }).find((own) =>
      own.includes(id),
    );
    return count.winners.includes(id) ? 'elected' : queue ? `runner-up ${queue.indexOf(id) + 1}` : '';
  };
  const votes = (id: string): string[] =>
    names.closed ? [] : channels.map(({ totals }) => String(totals[id] ?? 0));
  const ranked = count.stages ?? count.pairwise;
  const listRow = ([id, list]: [string, string]): string[] => [
    list,
    ...channels.map(({ listTotals }) => String(listTotals?.[id] ?? 0)),
    String(count.seats?.[id] ?? 0),
    count.belowThreshold?.includes(id) ? 'below the threshold' : '',
  ];
  const { stages, pairwise } = count;
  const tables = [
    count.seats && [['', ...headings('votes'), 'seats', ''], ...[...names.lists].map(listRow)],
    ids.length > 0 && [
      ['', ...(names.closed ? [] : headings(ranked ? 'first preferences' : 'votes')), ''],
      ...ids.map((id) => [name(id), ...votes(id), place(id)]),
    ],
    stages?.length && [
      ['stage', ...stages.map((_, index) => String(index + 1))],
      ...ids.map((id) => [name(id), ...stages.map(({ totals }) => totals[id] ?? '')]),
    ],
    pairwise && [
      ['preferred to', ...ids.map((_, index) => `(${index + 1})`)],
      ...ids.map((id, index) => [
        `(${index + 1}) ${name(id)}`,
        ...ids.map((other) => (other === id ? '' : String(pairwise[id]?.[other]))),
      ]),
    ],
  ];
  return {
    title: names.title,
    tables: tables.filter((rows) => Array.isArray(rows)),
    remarks: remarksOn(counted, names),
  };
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
  return contestsOf(state).flatMap((contest) =>
    results
      .filter((row) => row.contest === contest.id && row.district === null)
      .map((row) => describeCount(row, namesIn(contest, row.count))),
  );
}

export function outcomeText({ title, tables, remarks }: Outcome): string {
  return [title, tables.map((rows) => table(rows)).join('\n\n'), ...remarks.map((remark) => `  ${remark}`)]
    .filter(Boolean)
    .join('\n');
}

export function describeResults(state: RecordState, results: readonly ContestOutcome[]): string {
  return outcomesOf(state, results).map(outcomeText).join('\n\n');
}
