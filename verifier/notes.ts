import { disclosures, excludedCards, type RecordState } from '#election';
import { describeSkipped, type Tally } from './tally.ts';

/** What a valid record cannot show, whichever verifier reads it. */
export const LIMITS = [
  'That the cards went to the right people, one each, and to nobody else. An appointed auditor checks the roll against the register; delivery rests on the office.',
  'That the office, which made the cards, did not vote with those that stayed unused.',
  'That each ballot holds what its voter meant. Only the voter can tell, by the return codes on the card.',
  'That no ballot was turned away or left out by all the servers together. Each voter can look for their own receipt.',
  'That voters were served the booth that the charter names. A monitor checks that while voting is open.',
  'That the votes stayed secret: that nobody watched or pressed a voter, and that the trustees did not pool their keys.',
  'That the parties are the independent people that their names suggest, and that the times in the record are true.',
  'That everyone was shown this same record. Compare its fingerprint and its head with other people’s.',
] as const;

/** What a valid record discloses, and a reader should know. */
export function notesOn(state: RecordState, counted: Tally | undefined): string[] {
  const {
    terms: { minimumBallots },
    threshold,
  } = state.charter.entry.body;
  const revisions = state.all('paper').length;
  const districts = counted?.result?.districts ?? [];
  return [
    ...disclosures(state),
    ...[...excludedCards(state)].map(
      (card) =>
        `The card ${card} has two different confirmed ballots. Neither counts, and every code server has cheated.`,
    ),
    ...(counted ? describeSkipped(counted) : []),
    ...(threshold === 1 ? ['The charter lets one trustee alone decrypt, and so read every ballot.'] : []),
    ...(revisions > 0
      ? ['The result includes votes on paper. The officer attests their totals; no verifier can check them.']
      : []),
    ...(revisions > 1
      ? [`The officer signed ${revisions} versions of the paper totals. The last one counts.`]
      : []),
    ...districts.flatMap(({ district, ballots, withheld, unreadable }) => [
      ...(ballots === 0 ? [`Nobody voted in the district "${district}".`] : []),
      ...(withheld
        ? [
            `The district "${district}" has fewer ballots (${ballots}) than the ${minimumBallots} that secrecy requires. They were withheld, so its contests’ totals are incomplete.`,
          ]
        : []),
      ...(ballots === 1 && !withheld
        ? [`The district "${district}" has a single ballot, so its result shows how that voter voted.`]
        : []),
      ...(unreadable.length > 0
        ? [
            `In the district "${district}", ${unreadable.length} of the ballots held no valid selection and are counted as invalid.`,
          ]
        : []),
    ]),
  ];
}
