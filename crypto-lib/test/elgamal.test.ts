import assert from 'node:assert/strict';
import {
  bitLength,
  bytesToInteger,
  decryptMany,
  deriveShortExponent,
  encrypt,
  encryptMany,
  getGroup,
  GROUP_NAMES,
  kdf,
  keyPair,
  makePad,
  negatedKeys,
  range,
  shortExponent,
} from '../index.ts';
import { plainPower } from './plain-arithmetic.ts';
import { seededRandom } from './seeded.ts';

describe('short exponents', () => {
  it('have 256 bits', () => {
    const random = seededRandom('short');
    assert.equal(Math.max(...range(20).map(() => bitLength(shortExponent(random)))), 256);
  });

  it('derive from a secret, a label and values', () => {
    const secret = Uint8Array.of(1, 2, 3);
    assert.equal(
      deriveShortExponent(secret, 'label', 'a', 7),
      bytesToInteger(kdf(secret, 32, 'label', 'a', 7)),
    );
  });
});

for (const name of GROUP_NAMES) {
  describe(`ElGamal in ${name}`, () => {
    const group = getGroup(name);
    const random = seededRandom(name);
    const padFor = (keys) =>
      makePad(group, keys, async (base, exponent) => group.power(base, exponent), random);
    const secrets = range(12).map(() => shortExponent(random));
    const messages = secrets.map((_, index) => group.hashToElement('message', index));

    it('encrypts as (g^r, y^r * m), with a new r each time', async () => {
      const { key } = keyPair(group, secrets[0]);
      assert.equal(key, plainPower(2n, secrets[0], group.p));
      const pad = await padFor([key]);
      assert.deepEqual(encrypt(group, pad, messages[0]), {
        c1: plainPower(2n, pad.randomness, group.p),
        c2: (plainPower(key, pad.randomness, group.p) * messages[0]) % group.p,
      });
      assert.notEqual((await padFor([key])).randomness, pad.randomness);
    });

    it('decrypts messages under all its keys, or the first few', async () => {
      const keys = negatedKeys(group, secrets);
      for (const count of [0, 1, 3, 12]) {
        const ciphertext = encryptMany(group, await padFor(keys.slice(0, count)), messages.slice(0, count));
        assert.deepEqual(decryptMany(group, secrets, ciphertext), messages.slice(0, count));
      }
    });

    it('masks each slot with its own key', async () => {
      const ciphertext = encryptMany(
        group,
        await padFor(negatedKeys(group, secrets)),
        secrets.map(() => 4n),
      );
      assert.equal(new Set([4n, ...ciphertext.d]).size, 13);
      assert.equal(decryptMany(group, secrets.toReversed(), ciphertext).includes(4n), false);
    });

    it('needs a key for each message', async () => {
      const pad = await padFor(negatedKeys(group, secrets.slice(0, 2)));
      for (const count of [1, 3])
        assert.throws(() => encryptMany(group, pad, messages.slice(0, count)), /key of its own/);
      const ciphertext = encryptMany(group, pad, messages.slice(0, 2));
      assert.throws(() => decryptMany(group, secrets.slice(0, 1), ciphertext), RangeError);
    });
  });
}
