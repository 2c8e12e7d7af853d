import {
  candidatesOf,
  contestsOf,
  isTotal,
  standingOf,
  verdictOn,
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

type Counted = Omit<ContestOutcome<ContestCount>, 'district' | 'contest'> & { readonly weighted?: boolean };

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

const VERDICTS: Record<ReturnType<typeof verdictOn>, string> = {
  carried: 'carried',
  rejected: 'rejected',
  outvoted: 'accepted, but it loses the deciding question',
  tied: 'accepted, but the deciding question is tied',
  'no quorum': 'not decided, for want of the quorum',
  'no valid vote': 'not decided, for want of a valid vote',
};

function describeTie({ about, among, settled, drawn, stage }: Tie, names: Names): string {
  const known = about === 'list-seat' ? names.lists : new Map([...(names.questions ?? []), ...names.marks]);
  const named = (ids: readonly string[]): string => ids.map((id) => known.get(id) ?? id).join('; ');
  const outcome = drawn
    ? `${SETTLED[settled]} ${drawn.length > 0 ? `picks ${named(drawn)}` : 'narrows it'}`
    : 'left open';
  return `${TIES[about]}${stage ? ` at stage ${stage}` : ''} (${named(among)}): ${outcome}.`;
}

function referendumRemarks(count: ContestCount, { questions }: Names): string[] {
  if (count.method !== 'referendum') return [];
  const { quorum, electorate } = count;
  return [
    ...(quorum
      ? [
          `Quorum: ${quorum.required} ballots of an electorate of ${electorate}; ${quorum.met ? 'met' : 'NOT met'}.`,
        ]
      : []),
    ...count.questions.map(
      (question) =>
        `${questions?.get(question.id) ?? 'The question'}: ${VERDICTS[verdictOn(count, question)]} (yes votes needed: ${question.required}).`,
    ),
  ];
}

function remarksOn({ count, online, paper, incomplete, weighted }: Counted, names: Names): string[] {
  const turnout = (
    label: string,
    { ballots, blank, invalid }: Pick<ContestCount, 'ballots' | 'blank' | 'invalid'>,
  ): string => `${label}: ${ballots}, of which ${blank} blank and ${invalid} invalid.`;
  // A file of list totals need not say how many ballots gave them.
  const untold = count.ballots === 0 && Object.values(count.totals).some((votes) => votes > 0);
  const remarks = [
    !untold && turnout('Ballots', count),
    online && turnout('Online', online),
    paper && turnout('On paper', paper),
    weighted && 'Each ballot is counted as often as its district’s weight.',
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
    const own = standingOf(count, id);
    // After an open tie the order decides nothing, so it gets no numbers.
    if (own !== 'runner-up' || count.ties.some(({ settled }) => settled === 'open')) return own;
    const queue =
      Object.values(count.runnersUpByList ?? { all: count.runnersUp }).find((ids) => ids.includes(id)) ?? [];
    return `${own} ${queue.indexOf(id) + 1}`;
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
