import { candidatesOf } from '../contests/index.ts';
import { contestsOf } from '../counting/result.ts';
import type { Change, RevocationReason } from './change.ts';
import { partiesOf } from './parties.ts';
import type { RecordState } from './state.ts';

const REASONS: Record<RevocationReason, string> = {
  lost: 'as lost',
  'wrong-codes': 'after wrong check codes, which can mean an infected device',
  paper: 'for a vote on paper',
};

const cards = (count: number): string => (count === 1 ? '1 card' : `${count} cards`);

export function describeChange(state: RecordState, change: Change): string {
  const contest = contestsOf(state).find(({ id }) => 'contest' in change && id === change.contest);
  switch (change.type) {
    case 'deadline':
      return `moved the deadline to ${change.closes}.`;
    case 'notice':
      return `gave notice: “${change.text}”`;
    case 'withdrawal': {
      const candidate = contest && candidatesOf(contest).find(({ id }) => id === change.candidate);
      return `withdrew ${candidate?.name ?? change.candidate} from “${contest?.title ?? change.contest}”.`;
    }
    case 'annulment':
      return `annulled “${contest?.title ?? change.contest}”, which has no result: “${change.reason}”`;
    case 'cancellation':
      return `cancelled the election: “${change.reason}”`;
    case 'booth':
      return 'named new files for the voting page.';
  }
}

function waiverNotes(state: RecordState): string[] {
  const servers = partiesOf(state.charter.entry, 'code-server');
  return servers
    .filter(({ id }) => state.waived.has(id))
    .map(
      ({ id, name }) =>
        `The officer and ${state.charter.entry.body.threshold} of the trustees waived the seal of ${name} (${id}). Every ballot in the record counts. But if the ballot box cheated, a vote that got its finalization code may be missing, and a box made small that way shows more about the votes in it. Voters can look up their receipts.`,
    );
}

/** A sentence for each departure from the charter's plan: amendments, revoked and added cards, waivers. */
export function disclosures(state: RecordState): string[] {
  const reasons = [...state.revoked.values()];
  const counted = (count: number, sentence: string): string[] => (count > 0 ? [sentence] : []);
  const replaced = state.replacements.size;
  const late = state.lateCards.size;
  const dropped = [...state.revoked.keys()].filter((card) => state.voted.has(card)).length;
  return [
    ...state
      .all('amendment')
      .map(({ entry: { body } }) => `At ${body.time} the officer ${describeChange(state, body.change)}`),
    ...Object.entries(REASONS).flatMap(([reason, why]) => {
      const count = reasons.filter((own) => own === reason).length;
      return counted(count, `The officer revoked ${cards(count)} ${why}.`);
    }),
    ...counted(replaced, `The officer issued ${cards(replaced)} in place of revoked ones.`),
    ...counted(late, `The officer added ${cards(late)} for voters who were not on the first roll.`),
    ...counted(
      dropped,
      `The record has a ballot from ${cards(dropped)} that had been revoked. Such a ballot does not count.`,
    ),
    ...waiverNotes(state),
  ];
}
