import assert from 'node:assert/strict';
import fc from 'fast-check';
import { jacobi, mod, modularInverse } from '../arithmetic/number-theory.ts';
import { getGroup, GROUP_NAMES, randomBelow, randomBits, range } from '../index.ts';
import { ones, plainPower } from './plain-arithmetic.ts';
import { quick, seededRandom } from './seeded.ts';

/** By the textbook's three rules. */
function plainJacobi(value, n) {
  const a = mod(value, n);
  if (a === 0n) return n === 1n ? 1 : 0;
  if (a % 2n === 0n) return ([3n, 5n].includes(n % 8n) ? -1 : 1) * plainJacobi(a / 2n, n) || 0;
  return (a % 4n === 3n && n % 4n === 3n ? -1 : 1) * plainJacobi(n, a) || 0;
}

const integer = fc.tuple(fc.nat(400), fc.nat()).map(([bits, seed]) => randomBits(bits, seededRandom(seed)));

describe('number theory', () => {
  it('takes residues that are not negative', () => {
    assert.deepEqual(
      [-8n, -7n, -1n, 0n, 7n, 8n].map((value) => mod(value, 7n)),
      [6n, 0n, 6n, 0n, 0n, 1n],
    );
  });

  it('inverts what has an inverse, and nothing else', () => {
    const p = ones(521);
    const property = fc.property(integer, fc.constantFrom(1n, -1n), (size, sign) => {
      const inverse = modularInverse(sign * (size + 1n), p);
      return inverse > 0n && inverse < p && mod(inverse * sign * (size + 1n), p) === 1n;
    });
    fc.assert(property, quick());
    for (const value of [0n, 6n, 15n]) assert.throws(() => modularInverse(value, 15n), RangeError);
  });

  describe('the Jacobi symbol', () => {
    it('is right for all small numbers', () => {
      for (let n = 1n; n < 130n; n += 2n) {
        for (let a = -n; a <= 2n * n; a++) assert.equal(jacobi(a, n), plainJacobi(a, n), `(${a} / ${n})`);
      }
    });

    it('is right for numbers of any two lengths, with or without a common factor', () => {
      const property = fc.property(integer, integer, fc.oneof(fc.constant(1n), integer), (a, n, common) => {
        const [top, bottom] = [a * (common | 1n), (n | 1n) * (common | 1n)];
        assert.equal(jacobi(top, bottom), plainJacobi(top, bottom));
      });
      fc.assert(property, quick(1000));
    });

    it('is right where huge and tiny quotients alternate', () => {
      const quotient = fc.oneof(
        fc.constant(1n),
        fc.nat(70).chain((bits) => fc.constantFrom(1n << BigInt(bits), ones(bits + 1))),
      );
      const property = fc.property(fc.array(quotient, { maxLength: 40, size: 'max' }), (quotients) => {
        const [a, b] = quotients.reduce(([x, y], q) => [q * x + y, x], [1n, 0n]);
        const [top, bottom] = a % 2n === 1n ? [b, a] : [a, b];
        assert.equal(jacobi(top, bottom), plainJacobi(top, bottom));
      });
      fc.assert(property, quick(1000));
    });

    for (const name of GROUP_NAMES) {
      it(`tells squares from their negatives in ${name}, as Euler's criterion does`, () => {
        const { p, q } = getGroup(name);
        const random = seededRandom(name);
        const roots = [
          ...range(100).map(() => randomBelow(p, random)),
          ...range(60, 1).map((i) => ones(25 * i)),
        ];
        for (const square of roots.map((root) => root ** 2n % p)) {
          assert.deepEqual([jacobi(square, p), jacobi(p - square, p)], [1, -1]);
        }
        for (const value of [3n, 11n, q])
          assert.equal(mod(BigInt(jacobi(value, p)), p), plainPower(value, q, p));
      });
    }
  });
});
