import assert from 'node:assert/strict';
import { createHash, createHmac, hkdfSync, pbkdf2Sync } from 'node:crypto';
import fc from 'fast-check';
import { digest, hash, kdf, mac, pbkdf2, sha256, toHex } from '../index.ts';
import { quick } from './seeded.ts';

const header = (tag, count) => Buffer.from(tag + count.toString(16).padStart(8, '0'), 'hex');
const leaf = (bytes) => Buffer.concat([header('01', bytes.length), bytes]);
const node = (...children) => Buffer.concat([header('00', children.length), ...children]);

const VALUES = ['é', 0, 256, 2n ** 64n, Uint8Array.of(0, 7), [[], 'a']];
const INPUT = node(
  leaf(Buffer.from('urnwright/1/label')),
  ...['c3a9', '', '0100', '010000000000000000', '0007'].map((text) => leaf(Buffer.from(text, 'hex'))),
  node(node(), leaf(Buffer.from('a'))),
);

describe('hashing', () => {
  it("has Node's SHA-256", () => {
    const property = fc.property(fc.uint8Array({ maxLength: 200, size: 'max' }), (bytes) =>
      assert.equal(toHex(sha256(bytes)), createHash('sha256').update(bytes).digest('hex')),
    );
    fc.assert(property, quick());
  });

  it('hashes the byte tree of the versioned label and the values', () => {
    const expected = createHash('sha256').update(INPUT).digest('hex');
    assert.equal(toHex(hash('label', ...VALUES)), expected);
    assert.equal(digest('label', ...VALUES), expected);
  });

  it('keeps labels, boundaries, order and nesting apart', () => {
    const inputs = [
      ['a', 'bc'],
      ['ab', 'c'],
      ['a', 'b', 'c'],
      ['a', 'c', 'b'],
      ['a', ['b', 'c']],
      ['a'],
      ['a', ''],
      ['a', []],
    ];
    assert.equal(new Set(inputs.map((input) => digest(...input))).size, inputs.length);
  });

  it('refuses numbers that have no encoding', () => {
    for (const value of [-1, -1n, 0.5, NaN]) assert.throws(() => hash('label', value), RangeError);
  });

  it("has Node's HMAC and HKDF over the same input", () => {
    const key = fc.uint8Array({ minLength: 1, maxLength: 100, size: 'max' });
    const property = fc.property(key, fc.integer({ min: 1, max: 500 }), (secret, length) => {
      assert.equal(
        toHex(mac(secret, 'label', ...VALUES)),
        createHmac('sha256', secret).update(INPUT).digest('hex'),
      );
      assert.deepEqual(
        kdf(secret, length, 'label', ...VALUES),
        new Uint8Array(hkdfSync('sha256', secret, '', INPUT, length)),
      );
    });
    fc.assert(property, quick());
  });

  it("has Node's PBKDF2", async () => {
    const salt = Uint8Array.of(1, 2, 3);
    for (const rounds of [1, 10_000]) {
      assert.equal(
        toHex(await pbkdf2('pässword', salt, rounds)),
        pbkdf2Sync('pässword', salt, rounds, 32, 'sha256').toString('hex'),
      );
    }
  });
});
