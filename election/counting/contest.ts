import { digest, type Hashable } from '#crypto-lib';
import { candidatesOf, markLimits, readShare, type Contest } from '../contests/index.ts';
import { compareText } from '../json.ts';
import { countLists, countMarks, countRanked, type Count, type TieBreak } from '../methods/index.ts';
import { countReferendum, type ReferendumCount } from './referendum.ts';
import { ranksOf, type Sheet } from './sheet.ts';

export type ContestCount = Count | ReferendumCount;

export const leaveOpen: TieBreak = () => undefined;

/** One order of all ids, fixed by the lot's value. */
export function byLot(lot: Hashable): TieBreak {
  return (tied) =>
    tied
      .map((id) => ({ id, place: digest('lot', lot, id) }))
      .sort((a, b) => compareText(a.place, b.place))
      .map(({ id }) => id);
}

/** Applies a contest's declared method to its sheet. `electorate` is for a referendum's majority and quorum. */
export function countContest(
  contest: Contest,
  sheet: Sheet,
  electorate: number,
  tieBreak: TieBreak,
): ContestCount {
  const { ballots, blank, invalid, totals } = sheet;
  const candidates = candidatesOf(contest).map(({ id }) => id);
  switch (contest.type) {
    case 'referendum':
      return countReferendum(contest, sheet, electorate, tieBreak);
    case 'ranked': {
      const rankings = [...sheet.rankings].map(([ranking, weight]) => ({ weight, ranks: ranksOf(ranking) }));
      return countRanked(
        contest.method,
        { candidates, seats: contest.seats, invalid, ballots: [...rankings, { weight: blank, ranks: [] }] },
        tieBreak,
      );
    }
    case 'list': {
      const lists = contest.lists.map(({ id, connection, subConnection }) => ({
        id,
        connection,
        subConnection,
        votes: sheet.lists.get(id) ?? 0,
      }));
      const people = contest.lists.flatMap((list) =>
        list.candidates.map(({ id }) => ({ id, list: list.id, votes: totals.get(id) ?? 0 })),
      );
      const threshold = contest.threshold === undefined ? undefined : readShare(contest.threshold);
      return countLists(
        contest.method,
        {
          seats: contest.seats,
          closed: contest.closed,
          threshold,
          lists,
          candidates: people,
          ballots,
          blank,
          invalid,
        },
        tieBreak,
      );
    }
    default: {
      const method = contest.type === 'choice' && markLimits(contest).most === 1 ? 'plurality' : 'approval';
      return countMarks(
        {
          method,
          candidates,
          seats: contest.seats,
          majority: contest.majority ?? 'relative',
          totals,
          ballots,
          blank,
          invalid,
        },
        tieBreak,
      );
    }
  }
}
