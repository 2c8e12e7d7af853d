import { markable, mostMarks, type Contest, type Vote } from '../contests/index.ts';
import type { Count, Tie, TieBreak } from './count.ts';

/** The seats go to the highest totals. Nobody wins without a vote. */
function highest(
  totals: ReadonlyMap<string, number>,
  seats: number,
  tieBreak: TieBreak,
): { winners: string[]; ties: Tie[] } {
  const levels = [...new Set(totals.values())].filter((total) => total > 0).sort((a, b) => b - a);
  const winners: string[] = [];
  for (const level of levels) {
    const among = [...totals].filter(([, total]) => total === level).map(([id]) => id);
    const places = seats - winners.length;
    if (places === 0) break;
    if (among.length > places) {
      const drawn = tieBreak(among)?.slice(0, places);
      return { winners: [...winners, ...(drawn ?? [])], ties: [{ among, places, drawn }] };
    }
    winners.push(...among);
  }
  return { winners, ties: [] };
}

/** Counts a contest in which every mark is one vote. An invalid ballot is `undefined`. */
export function countMarks(
  contest: Contest,
  votes: readonly (Vote | undefined)[],
  tieBreak: TieBreak,
): Count {
  const totals = new Map(markable(contest).map((id) => [id, 0]));
  for (const id of votes.flatMap((vote) => vote?.marks ?? [])) totals.set(id, (totals.get(id) ?? 0) + 1);
  // A question needs more for it than against it, so no lot is drawn.
  const outcome =
    contest.type === 'referendum'
      ? highest(totals, 1, () => ['no'])
      : highest(totals, contest.seats, tieBreak);
  return {
    method: mostMarks(contest) === 1 ? 'plurality' : 'approval',
    ballots: votes.length,
    blank: votes.filter((vote) => vote?.marks.length === 0).length,
    invalid: votes.filter((vote) => !vote).length,
    totals: Object.fromEntries(totals),
    ...outcome,
  };
}
