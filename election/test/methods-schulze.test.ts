import fc from 'fast-check';
import assert from 'node:assert/strict';
import { quick } from '../../crypto-lib/test/seeded.ts';
import { countRanked } from '../methods/index.ts';
import { IDS, leftOpen, lot, permutations, poll, polls } from './methods-helpers.ts';

const schulze = (input, tieBreak = leftOpen) => countRanked('schulze', input, tieBreak);

/** The method by its definition: every ballot for every pair, every path, and every order that agrees. */
function byDefinition(ballots) {
  const place = (ranks, id) => [...ranks, IDS].findIndex((rank) => rank.includes(id));
  const above = (a, b) =>
    ballots.reduce((total, { weight, ranks }) => total + (place(ranks, a) < place(ranks, b) ? weight : 0), 0);
  const link = (a, b) => (above(a, b) > above(b, a) ? above(a, b) : 0);
  const path = (a, b, via) =>
    Math.max(
      link(a, b),
      ...via.map((id) =>
        Math.min(
          link(a, id),
          path(
            id,
            b,
            via.filter((other) => other !== id),
          ),
        ),
      ),
    );
  const strength = (a, b) =>
    path(
      a,
      b,
      IDS.filter((id) => id !== a && id !== b),
    );
  const wins = IDS.flatMap((a) => IDS.filter((b) => strength(a, b) > strength(b, a)).map((b) => [a, b]));
  return {
    above,
    orders: permutations(IDS).filter((order) => wins.every(([a, b]) => order.indexOf(a) < order.indexOf(b))),
  };
}

describe('Schulze', () => {
  it('breaks a cycle at its weakest link by winning votes, where margins would differ', () => {
    // a beats b 9:8 and c beats a 11:9; b beats c 8:3, by the widest margin but with the fewest votes.
    const count = schulze(poll('abc', 2, '9 a', '8 b c', '3 c'));
    assert.deepEqual([count.winners, count.runnersUp], [['c', 'a'], ['b']]);
  });

  it('reports a perfect cycle, and settles it by lot', () => {
    const input = poll('abc', 1, '1 a b c', '1 b c a', '1 c a b');
    assert.deepEqual(schulze(input).ties, [{ about: 'seat', among: [...'abc'], places: 1, settled: 'open' }]);
    assert.deepEqual(schulze(input, lot(['c'])).winners, ['c']);
  });

  it('agrees with its definition', () => {
    const property = fc.property(
      polls,
      fc.constantFrom(...permutations(IDS)),
      ({ seats, ballots }, drawn) => {
        fc.pre(ballots.some(({ weight, ranks }) => weight > 0 && ranks.flat().length > 0));
        const { above, orders } = byDefinition(ballots);
        const input = { candidates: IDS, seats, ballots };
        const open = schulze(input);
        for (const a of IDS) for (const b of IDS) assert.equal(open.pairwise[a][b], above(a, b));
        const certain = IDS.filter((id) => orders.every((order) => order.indexOf(id) < seats));
        const possible = IDS.filter(
          (id) => !certain.includes(id) && orders.some((order) => order.indexOf(id) < seats),
        );
        assert.deepEqual(open.winners.toSorted(), certain.toSorted());
        assert.deepEqual(open.ties.find(({ about }) => about === 'seat')?.among ?? [], possible);
        const { winners, runnersUp } = schulze(input, lot(drawn));
        assert.ok(orders.some((order) => order.join() === [...winners, ...runnersUp].join()));
      },
    );
    fc.assert(property, quick(300));
  });
});
