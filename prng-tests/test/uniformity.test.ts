import assert from 'node:assert/strict';
import { randomBelow, randomIndex, randomPermutation, range } from '#crypto-lib';
import { seededInstances } from '../streams.ts';

/** Pearson's test on 24 outcomes, at the level 0.001. */
function looksUniform(draw) {
  const [outcomes, each, limit] = [24, 500, 49.73];
  const counts = new Map();
  for (const outcome of range(outcomes * each).map(() => String(draw())))
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  assert.equal(counts.size, outcomes);
  return [...counts.values()].reduce((sum, count) => sum + (count - each) ** 2 / each, 0) < limit;
}

describe('values drawn from the booth’s generator', () => {
  const instance = seededInstances('uniformity');

  it('are uniform in a small range, where a remainder is not', () => {
    const random = instance(0);
    assert.ok(looksUniform(() => randomIndex(24, random)));
    assert.ok(!looksUniform(() => randomIndex(32, random) % 24));
  });

  it('are uniform in a range as large as an exponent’s, at both ends of the number', () => {
    const [random, step] = [instance(1), 2n ** 251n];
    assert.ok(looksUniform(() => randomBelow(24n * step, random) / step));
    assert.ok(looksUniform(() => randomBelow(24n * step, random) % 24n));
  });

  it('are uniform permutations, where swaps with any place are not', () => {
    const random = instance(2);
    function naive() {
      const order = range(4);
      for (const place of range(4)) {
        const other = randomIndex(4, random);
        [order[place], order[other]] = [order[other], order[place]];
      }
      return order;
    }
    assert.ok(looksUniform(() => randomPermutation(4, random)));
    assert.ok(!looksUniform(naive));
  });
});
