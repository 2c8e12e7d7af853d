import assert from 'node:assert/strict';
import fc from 'fast-check';
import { getGroup, range, utf8 } from '#crypto-lib';
import { quick, seededRandom } from '../../crypto-lib/test/seeded.ts';
import {
  addCodes,
  canonicalJson,
  deriveCodeSecrets,
  deriveCredentials,
  drawCode,
  drawKey,
  formatKey,
  lockKey,
  readKey,
  splitCode,
  unlockKey,
} from '../index.ts';
import { derivePolynomial } from '#mixnet';

const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const group = getGroup('modp-2048');

describe('a typed key', () => {
  const keys = ['start', 'confirmation', 'party'].flatMap((kind) =>
    range(5).map((seed) => [kind, drawKey(kind, seededRandom(seed))]),
  );

  it('forgives case, spaces, dashes and look-alikes', () => {
    for (const [kind, key] of keys) {
      const typed = ` ${formatKey(kind, key).toLowerCase().replaceAll('0', 'O').replace('1', 'l').replace('1', 'I').replace('-', ' – ')}\u200b\n`;
      assert.deepEqual(readKey(kind, typed), { key });
    }
  });

  it('catches every single slip and every swap of neighbours', () => {
    for (const [kind, key] of keys) {
      for (const place of range(key.length)) {
        const edits = [...ALPHABET].map(
          (character) => key.slice(0, place) + character + key.slice(place + 1),
        );
        if (place > 0)
          edits.push(key.slice(0, place - 1) + key[place] + key[place - 1] + key.slice(place + 1));
        for (const typed of edits.filter((edit) => edit !== key))
          assert.deepEqual(readKey(kind, typed), { slip: 'mistyped' });
      }
    }
  });

  it('says what else is wrong', () => {
    const [[, key]] = keys;
    assert.deepEqual(
      [key.slice(1), `${key}0`, `U${key.slice(1)}`].map((typed) => readKey('start', typed).slip),
      ['too-short', 'too-long', 'bad-character'],
    );
  });
});

describe('a party’s key', () => {
  const credentials = deriveCredentials(group, 'trustee', 'Trustee', drawKey('party', seededRandom(1)));

  it('opens only under its passphrase, however the accents were typed, and only as the identity that it is', async () => {
    const file = await lockKey(credentials, 'caf\u00e9 au lait', seededRandom(2));
    assert.equal((await unlockKey(file, 'cafe\u0301 au lait')).secret, credentials.secret);
    assert.equal(await unlockKey(file, 'cafe au lait'), undefined);
    assert.equal(
      await unlockKey(
        { ...file, identity: { ...file.identity, envelopeKey: group.encode(4n) } },
        'caf\u00e9 au lait',
      ),
      undefined,
    );
  });

  it('gives another polynomial and other code keys under another charter', () => {
    const under = (fingerprint) => [
      ...derivePolynomial(group, utf8(credentials.secret), fingerprint, 2),
      ...deriveCodeSecrets(credentials, fingerprint, 2),
    ];
    assert.deepEqual(under('one'), under('one'));
    assert.equal(new Set([...under('one'), ...under('other')]).size, 8);
  });
});

describe('a code', () => {
  it('is the sum of its shares', () =>
    fc.assert(
      fc.property(
        fc.nat(),
        fc.constantFrom(4, 8),
        fc.integer({ min: 1, max: 4 }),
        (seed, digits, servers) => {
          const random = seededRandom(seed);
          const code = drawCode(digits, random);
          const shares = splitCode(code, servers, random);
          assert.deepEqual(
            [addCodes(shares), shares.map(({ length }) => length)],
            [code, Array(servers).fill(digits)],
          );
        },
      ),
      quick(200),
    ));
});

describe('canonical JSON', () => {
  it('sorts fields by code unit, numeric ones too, and has no fractions', () => {
    assert.equal(
      canonicalJson({ b: [1, 'é\n', null], 10: true, 9: {}, B: undefined }),
      '{"10":true,"9":{},"b":[1,"é\\n",null]}',
    );
    assert.throws(() => canonicalJson([0.5]), RangeError);
  });
});
