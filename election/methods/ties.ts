import type { Tie, TieBreak } from './count.ts';

/** The lot's order, best first. One that loses or invents an id would change the result unseen. */
export function draw(among: readonly string[], tieBreak: TieBreak): readonly string[] | undefined {
  const order = tieBreak([...among]);
  const found = new Set(order);
  if (order && (order.length !== among.length || among.some((id) => !found.has(id)))) {
    throw new RangeError('A tie-break must give back exactly the tied ids.');
  }
  return order;
}

export function lotOrOpen(
  about: Tie['about'],
  among: readonly string[],
  places: number,
  drawn: readonly string[] | undefined,
): Tie {
  return drawn ? { about, among, places, settled: 'lot', drawn } : { about, among, places, settled: 'open' };
}

export interface Placing {
  readonly winners: readonly string[];
  readonly runnersUp: readonly string[];
  readonly ties: readonly Tie[];
  readonly undecided: number;
}

/** Fills seats from groups of equals, best group first. Whoever is left follows as a runner-up. */
export function fillSeats(
  groups: readonly (readonly string[])[],
  seats: number,
  tieBreak: TieBreak,
): Placing {
  const winners: string[] = [];
  const runnersUp: string[] = [];
  const ties: Tie[] = [];
  let undecided = 0;
  for (const among of groups) {
    const places = seats - winners.length - undecided;
    if (among.length <= places) {
      winners.push(...among);
      continue;
    }
    const order = among.length > 1 ? draw(among, tieBreak) : among;
    if (places > 0) ties.push(lotOrOpen('seat', among, places, order?.slice(0, places)));
    if (order) winners.push(...order.slice(0, places));
    else undecided += places;
    const rest = order?.slice(places) ?? among;
    runnersUp.push(...rest);
    if (rest.length > 1 && (order || places === 0)) {
      const left = new Set(rest);
      ties.push(
        lotOrOpen(
          'order',
          among.filter((id) => left.has(id)),
          rest.length,
          order && rest,
        ),
      );
    }
  }
  return { winners, runnersUp, ties, undecided };
}
