import { verdictOn, type ContestCount, type Tie } from '../index.ts';
import type { Counted, Names } from './counted.ts';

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

/** A sentence for each thing that a count's tables do not show. */
export function remarksOn({ count, online, paper, incomplete, weighted }: Counted, names: Names): string[] {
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
    ...(names.withdrawn ?? []).map((name) => `${name} has withdrawn, and is not counted.`),
    ...referendumRemarks(count, names),
    count.quota !== undefined && `Quota: ${count.quota}.`,
    count.majority !== undefined && `Absolute majority: ${count.majority}.`,
    // The order of runners-up on every list would bury the ties that decide a seat.
    ...count.ties
      .filter(({ about, list }) => about !== 'order' || !list)
      .map((tie) => describeTie(tie, names)),
    count.ties.some(({ about, list }) => about === 'order' && list) &&
      'Some runners-up on a list are tied; the result’s JSON names them.',
    count.undecided > 0 && `Places that wait for an open tie: ${count.undecided}.`,
    count.vacant > 0 && `Seats left vacant: ${count.vacant}.`,
    incomplete && 'Incomplete: the ballots of a district were withheld.',
  ];
  return remarks.filter((remark) => typeof remark === 'string');
}
