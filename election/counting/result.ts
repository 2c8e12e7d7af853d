import { at, digest, type Group, type GroupElement, type GroupName } from '#crypto-lib';
import { decodeSelection, readVotes } from '../ballot/layout.ts';
import type { Contest, Vote } from '../contests/index.ts';
import { compareText } from '../json.ts';
import { isOpened, type Box } from '../record/boxes.ts';
import type { RecordState } from '../record/state.ts';
import type { Count, TieBreak } from './count.ts';
import { countMarks } from './marks.ts';

/** What the trustees' decryption reveals. */
export interface Revealed {
  /** By district, for the boxes that were opened. */
  readonly plaintexts: ReadonlyMap<string, readonly GroupElement[]>;
  /** By contest. */
  readonly lots: ReadonlyMap<string, GroupElement>;
}

export interface DistrictOutcome {
  readonly district: string;
  readonly cards: number;
  readonly ballots: number;
  /** The box has ballots, but too few to keep them secret. */
  readonly withheld: boolean;
  /** Plaintexts that are no selection. They are invalid in every contest. */
  readonly unreadable: readonly string[];
}

export interface ContestOutcome {
  /** `null` for the total over all districts. */
  readonly district: string | null;
  readonly contest: string;
  readonly count: Count;
  /** Present if the ballots of a withheld box are missing from the count. */
  readonly incomplete?: true;
}

/** The file of the `result` entry. */
export interface Result {
  readonly version: 1;
  readonly group: GroupName;
  readonly districts: readonly DistrictOutcome[];
  readonly results: readonly ContestOutcome[];
}

/** Every contest once, in the order in which the districts bring them. */
export function contestsOf(state: RecordState): Contest[] {
  const all = [...state.charter.layouts.values()].flatMap(({ paper }) => paper.contests);
  return [...new Map(all.map((contest) => [contest.id, contest])).values()];
}

/** Raised to the election's secret, this is the lot: fixed by the manifest, yet unknown until the count. */
export function lotBase(group: Group, manifest: string, contest: string): GroupElement {
  return group.hashToElement('lot-base', manifest, contest);
}

function byLot(lot: GroupElement): TieBreak {
  return (tied) => [...tied].sort((a, b) => compareText(digest('lot', lot, a), digest('lot', lot, b)));
}

export function computeResult(
  state: RecordState,
  boxes: readonly Box[],
  { plaintexts, lots }: Revealed,
): Result {
  const { group, entry } = state.charter;
  const cards = new Map<string, number>();
  for (const { district } of state.roll.values()) cards.set(district, (cards.get(district) ?? 0) + 1);
  const opened = boxes.map((box) => {
    const layout = state.layout(box.district);
    const own = plaintexts.get(box.district) ?? [];
    const selections = own.map((plaintext) => decodeSelection(layout, plaintext));
    const outcome: DistrictOutcome = {
      district: box.district,
      cards: cards.get(box.district) ?? 0,
      ballots: box.ballots.length,
      withheld: box.ballots.length > 0 && !isOpened(state, box),
      unreadable: own.filter((_, index) => !selections[index]).map((plaintext) => group.encode(plaintext)),
    };
    return {
      outcome,
      layout,
      ballots: selections.map((selection) => selection && readVotes(layout, selection)),
    };
  });
  const results = contestsOf(state).flatMap((contest) => {
    const lot = lots.get(contest.id);
    const tieBreak: TieBreak =
      entry.body.terms.ties === 'lot' && lot !== undefined ? byLot(lot) : () => undefined;
    const parts = opened.flatMap(({ outcome, layout, ballots }) => {
      const place = layout.paper.contests.findIndex(({ id }) => id === contest.id);
      return place < 0 ? [] : [{ ...outcome, votes: ballots.map((votes) => votes && at(votes, place)) }];
    });
    const row = (
      district: string | null,
      votes: readonly (Vote | undefined)[],
      incomplete: boolean,
    ): ContestOutcome => ({
      district,
      contest: contest.id,
      count: countMarks(contest, votes, tieBreak),
      ...(incomplete && { incomplete }),
    });
    return [
      ...parts.map(({ district, votes, withheld }) => row(district, votes, withheld)),
      row(
        null,
        parts.flatMap(({ votes }) => votes),
        parts.some(({ withheld }) => withheld),
      ),
    ];
  });
  return { version: 1, group: group.name, districts: opened.map(({ outcome }) => outcome), results };
}
