import { at, range } from '#crypto-lib';
import { listsOf, type Contender } from './connections.ts';
import type { ListMethod, Tie, TieBreak } from './count.ts';
import { descending, droopQuota, levels, sum } from './figures.ts';
import { draw, lotOrOpen } from './ties.ts';

export interface Terms {
  readonly method: ListMethod;
  readonly tieBreak: TieBreak;
  /** By list, its candidates' votes from the highest down; empty where those do not count. */
  readonly candidateVotes: ReadonlyMap<string, readonly number[]>;
}

/** The two differ only through a tie left open. */
export interface Share {
  readonly certain: number;
  readonly possible: number;
}

export interface Apportionment {
  /** By list and by group. */
  readonly shares: ReadonlyMap<string, Share>;
  readonly ties: readonly Tie[];
}

interface Claim {
  readonly contender: Contender;
  won: number;
  waiting: boolean;
}

export const NO_SEAT: Share = { certain: 0, possible: 0 };

function byQuotient(method: ListMethod): (a: Claim, b: Claim) => number {
  const divisor = ({ won }: Claim): bigint => BigInt(method === 'sainte-lague' ? 2 * won + 1 : won + 1);
  return (a, b) => descending(BigInt(a.contender.votes) * divisor(b), BigInt(b.contender.votes) * divisor(a));
}

/** The votes of the candidate whom one more seat would elect, or -1 if there is none. */
function nextCandidateVotes({ contender, won }: Claim, terms: Terms): number {
  // Lists that come to a lot have next candidates with equal votes, so any order gives the same figure.
  const trial = { ...terms, tieBreak: (tied: readonly string[]) => tied };
  const [before, after] = [distribute([contender], won, trial), distribute([contender], won + 1, trial)];
  const gained = listsOf(contender).flatMap((id) => {
    const seats = ({ shares }: Apportionment): number => shares.get(id)?.certain ?? 0;
    return terms.candidateVotes.get(id)?.slice(seats(before), seats(after)) ?? [];
  });
  return Math.max(-1, ...gained);
}

/** Federal Act on Political Rights, art. 41(1)(c) to (e): the remainder, the votes, the next candidate's votes. */
function bySwissRules(tied: readonly Claim[], quota: number, terms: Terms): Claim[][] {
  const merits = tied.map((claim) => ({
    claim,
    votes: claim.contender.votes,
    next: nextCandidateVotes(claim, terms),
  }));
  return levels(
    merits,
    (a, b) =>
      descending(a.votes % quota, b.votes % quota) ||
      descending(a.votes, b.votes) ||
      descending(a.next, b.next),
  ).map((level) => level.map(({ claim }) => claim));
}

/** Gives the last `places` seats to some of a greater number of equal claims. */
function settle(tied: readonly Claim[], places: number, quota: number, terms: Terms): Tie[] {
  const idsOf = (claims: readonly Claim[]): string[] => claims.map(({ contender }) => contender.id);
  const groups = terms.method === 'hagenbach-bischoff' ? bySwissRules(tied, quota, terms) : [tied];
  const byRule: Claim[] = [];
  let index = 0;
  while (byRule.length + at(groups, index).length <= places) byRule.push(...at(groups, index++));
  for (const claim of byRule) claim.won++;
  const ties: Tie[] = [];
  if (groups.length > 1)
    ties.push({ about: 'list-seat', among: idsOf(tied), places, settled: 'rule', drawn: idsOf(byRule) });
  const left = places - byRule.length;
  if (left === 0) return ties;
  const rest = at(groups, index);
  const drawn = draw(idsOf(rest), terms.tieBreak)?.slice(0, left);
  for (const claim of rest) {
    if (drawn?.includes(claim.contender.id)) claim.won++;
    claim.waiting = !drawn;
  }
  return [...ties, lotOrOpen('list-seat', idsOf(rest), left, drawn)];
}

/** One distribution, among contenders of one level. */
function apportion(contenders: readonly Contender[], seats: number, terms: Terms): Apportionment {
  // Art. 40. Seats + 1 quotas are more than all the votes, so the first distribution cannot exceed the seats.
  const quota = droopQuota(sum(contenders.map(({ votes }) => votes)), seats);
  const claims = contenders
    .filter(({ votes }) => votes > 0)
    .map((contender): Claim => {
      const won = terms.method === 'hagenbach-bischoff' ? Number(BigInt(contender.votes) / BigInt(quota)) : 0;
      return { contender, won, waiting: false };
    });
  const compare = byQuotient(terms.method);
  let ties: Tie[] = [];
  let left = claims.length === 0 ? 0 : seats - sum(claims.map(({ won }) => won));
  while (left > 0) {
    const best = claims.reduce((a, b) => (compare(a, b) <= 0 ? a : b));
    const equal = claims.filter((claim) => compare(claim, best) === 0);
    // A seat lowers its winner's quotient, so equals take turns, and their order matters only at the end.
    if (equal.length > left) ties = settle(equal, left, quota, terms);
    else for (const claim of equal) claim.won++;
    left -= equal.length;
  }
  const shares = claims.map(
    ({ contender, won, waiting }) =>
      [contender.id, { certain: won, possible: won + Number(waiting) }] as const,
  );
  return { shares: new Map(shares), ties };
}

/** Art. 42: a group's seats are divided among its members as all seats were among the groups. */
function divide(contenders: readonly Contender[], { certain, possible }: Share, terms: Terms): Apportionment {
  // The remainders change with the seats, so one more seat for a group can cost a member its own.
  const trials = range(possible - certain + 1, certain).map((seats) => apportion(contenders, seats, terms));
  const shares = new Map<string, Share>();
  const ties = [...at(trials, 0).ties];
  for (const { id, members } of contenders) {
    const own = trials.map((trial) => trial.shares.get(id) ?? NO_SEAT);
    const share = {
      certain: Math.min(...own.map((one) => one.certain)),
      possible: Math.max(...own.map((one) => one.possible)),
    };
    shares.set(id, share);
    if (members.length === 0) continue;
    const inner = divide(members, share, terms);
    for (const [member, part] of inner.shares) shares.set(member, part);
    ties.push(...inner.ties);
  }
  return { shares, ties };
}

export function distribute(contenders: readonly Contender[], seats: number, terms: Terms): Apportionment {
  return divide(contenders, { certain: seats, possible: seats }, terms);
}
