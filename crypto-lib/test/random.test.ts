import assert from 'node:assert/strict';
import { randomBelow, randomBits, randomIndex, randomPermutation, range, systemRandom } from '../index.ts';
import { seededRandom } from './seeded.ts';

/** A source that gives exactly these bytes. */
function scripted(...script) {
  return {
    bytes(length) {
      assert.ok(length <= script.length, 'the script ran out');
      return Uint8Array.from(script.splice(0, length));
    },
  };
}

describe('random values', () => {
  it("fills requests beyond the platform's quota to the end", () => {
    const bytes = systemRandom.bytes(2 * 65_536 + 32);
    const blocks = range(bytes.length / 32).map((block) =>
      bytes.subarray(32 * block, 32 * block + 32).join(),
    );
    assert.equal(new Set([...blocks, new Uint8Array(32).join()]).size, 4098);
  });

  it('gives exactly the bits asked for', () => {
    assert.equal(randomBits(0, scripted()), 0n);
    assert.equal(randomBits(9, scripted(0xff, 0xff)), 0x1ffn);
    assert.equal(randomBits(16, scripted(0x80, 0x01)), 0x8001n);
  });

  it('draws again rather than reduce', () => {
    assert.equal(randomBelow(5n, scripted(5, 6, 7, 4)), 4n);
  });

  it('gives each value below a bound for equally many bytes', () => {
    for (const bound of [2, 3, 8, 10, 129, 256]) {
      const counts = Array(bound).fill(0);
      const everyByte = scripted(...range(256).reverse());
      const accepted = bound * (256 >> Math.ceil(Math.log2(bound)));
      range(accepted).forEach(() => counts[randomIndex(bound, everyByte)]++);
      assert.deepEqual(counts, Array(bound).fill(accepted / bound));
    }
  });

  it('needs a positive bound', () => {
    assert.equal(randomBelow(1n, scripted()), 0n);
    for (const bound of [0n, -1n]) assert.throws(() => randomBelow(bound, scripted()), RangeError);
  });

  it('gives each permutation for exactly one sequence of draws', () => {
    const draws = range(24).map((n) => scripted(n % 4, Math.floor(n / 4) % 3, Math.floor(n / 12)));
    assert.equal(new Set(draws.map((random) => randomPermutation(4, random).join())).size, 24);
  });

  it('permutes lists of any length', () => {
    for (const length of [0, 1, 300]) {
      const order = randomPermutation(length, seededRandom(length));
      assert.deepEqual(
        order.toSorted((a, b) => a - b),
        range(length),
      );
    }
  });
});
