import assert from 'node:assert/strict';
import fc from 'fast-check';
import { getGroup, inlineRunner, keyPair, range, utf8 } from '#crypto-lib';
import { quick, seededRandom } from '../../crypto-lib/test/seeded.ts';
import {
  combineFactors,
  decryptPartially,
  delta,
  derivePolynomial,
  electionKey,
  evaluate,
  evaluateInExponent,
  interpolationExponents,
  sumCommitments,
  verifyPartialDecryption,
} from '../index.ts';

const group = getGroup('modp-2048');
const random = seededRandom('threshold');
const runner = inlineRunner(random);

describe('threshold decryption', () => {
  it('interpolates with integers, for any trustees among up to 15', () =>
    fc.assert(
      fc.property(
        fc
          .integer({ min: 1, max: 15 })
          .chain((m) => fc.tuple(fc.constant(m), fc.shuffledSubarray(range(m, 1), { minLength: 1 }))),
        ([m, numbers]) => {
          const polynomial = derivePolynomial(group, utf8('secret'), 'charter', numbers.length);
          const exponents = interpolationExponents(numbers, m);
          const sum = numbers.reduce(
            (total, j, index) => total + exponents[index] * evaluate(group, polynomial, j),
            0n,
          );
          assert.equal((sum - delta(m) * polynomial[0]) % group.q, 0n);
        },
      ),
      quick(200),
    ));

  describe('with 3 of 5', () => {
    const polynomials = range(5).map((dealer) =>
      derivePolynomial(group, utf8(`dealer ${dealer}`), 'charter', 3),
    );
    const sum = sumCommitments(
      group,
      polynomials.map((own) => own.map((coefficient) => group.power(group.g, coefficient))),
    );
    const share = (j) =>
      keyPair(group, polynomials.reduce((total, own) => total + evaluate(group, own, j), 0n) % group.q);
    const decryption = {
      group,
      context: ['test'],
      bases: [group.power(group.g, 7n), group.power(group.g, 11n)],
    };
    const masks = [7n, 11n].map((r) => group.power(electionKey(group, sum, 5), r));

    async function combined(numbers) {
      const factors = new Map();
      for (const j of numbers) {
        const partial = await decryptPartially(decryption, share(j), runner, random);
        factors.set(
          j,
          await verifyPartialDecryption(decryption, evaluateInExponent(group, sum, j), partial, runner),
        );
      }
      return combineFactors(group, factors, 5, runner);
    }

    it('any three decrypt, and two do not', async () => {
      assert.deepEqual(await combined([5, 2, 4]), masks);
      assert.deepEqual(await combined([1, 2, 3]), masks);
      assert.notDeepEqual(await combined([1, 2]), masks);
    });

    it('a proof holds for one key, one context and one order of factors', async () => {
      const partial = await decryptPartially(decryption, share(1), runner, random);
      const swapped = Uint8Array.of(
        ...partial.factors.subarray(group.byteLength),
        ...partial.factors.subarray(0, group.byteLength),
      );
      for (const [own, j, factors] of [
        [decryption, 2, partial.factors],
        [{ ...decryption, context: ['other'] }, 1, partial.factors],
        [decryption, 1, swapped],
      ]) {
        assert.equal(
          await verifyPartialDecryption(own, share(j).key, { ...partial, factors }, runner),
          'bad-proof',
        );
      }
    });
  });
});
