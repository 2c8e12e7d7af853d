import assert from 'node:assert/strict';
import { getDiffieHellman } from 'node:crypto';
import {
  bigintBackend,
  bytesToInteger,
  concat,
  getGroup,
  GROUP_NAMES,
  hash,
  integerToBytes,
  randomBits,
  range,
  toBase64,
} from '../index.ts';
import { ones, plainMultiPower, plainPower } from './plain-arithmetic.ts';
import { seededRandom } from './seeded.ts';

const NODE_NAMES = { 'modp-2048': 'modp14', 'modp-3072': 'modp15' };

for (const name of GROUP_NAMES) {
  describe(`the group ${name}`, () => {
    const group = getGroup(name);
    const { p, q, g } = group;
    const elements = range(5).map((index) => group.hashToElement('test', index));
    const [element] = elements;
    const spell = (value, length = group.byteLength) => toBase64(integerToBytes(value, length));

    it('is the one that Node knows from RFC 3526', () => {
      const known = getDiffieHellman(NODE_NAMES[name]);
      assert.equal(p, bytesToInteger(known.getPrime()));
      assert.equal(g, bytesToInteger(known.getGenerator()));
      assert.equal(group.byteLength, known.getPrime().length);
      assert.equal(2n * q + 1n, p);
      assert.equal(group.power(g, q), 1n);
    });

    it('has one instance for each back end', () => {
      assert.equal(getGroup(name), group);
      assert.equal(getGroup(name, bigintBackend), getGroup(name, bigintBackend));
      assert.equal(getGroup(name, bigintBackend).arithmetic.name, 'bigint');
    });

    it('admits squares between 0 and p, and nothing else', () => {
      for (const value of [1n, 2n, 9n, element]) assert.equal(group.element(value), value);
      for (const value of [0n, p, p - 1n, p - element, p + 1n, element + p, element - p]) {
        assert.equal(group.element(value), undefined);
      }
    });

    it('gives each element one encoding', () => {
      for (const value of [1n, 4n, element]) {
        assert.equal(group.encode(value), spell(value));
        assert.equal(group.decode(spell(value)), value);
      }
      const lengths = [1, group.byteLength - 1, group.byteLength + 1].map((length) => spell(4n, length));
      for (const text of [
        '',
        ...lengths,
        spell(p + 4n),
        spell(p - 4n),
        spell(0n),
        `${spell(4n)}=`,
        ` ${spell(4n)}`,
      ]) {
        assert.equal(group.decode(text), undefined);
      }
    });

    it('takes any element but 1 as a key', () => {
      assert.equal(group.decodeKey(spell(element)), element);
      for (const value of [1n, p - 1n]) assert.equal(group.decodeKey(spell(value)), undefined);
    });

    it('hashes into the group by squaring 256 bits more than p has', () => {
      const blocks = range(group.byteLength / 32 + 1).map((block) => hash('test', block, 0));
      assert.equal(element, bytesToInteger(concat(blocks)) ** 2n % p);
      assert.equal(new Set([...elements, group.hashToElement('other', 0)]).size, 6);
    });

    it('multiplies and inverts, singly and in a batch', () => {
      assert.equal(group.product(elements), elements.reduce((a, b) => a * b) % p);
      assert.equal(group.multiply(element, group.inverse(element)), 1n);
      for (const count of [0, 1, 5]) {
        const some = elements.slice(0, count);
        assert.deepEqual(
          group.inverses(some),
          some.map((value) => group.inverse(value)),
        );
      }
    });

    it("raises g to exponents within and beyond its table's length", () => {
      for (const exponent of [0n, 1n, ones(256), ones(897), 1n << 897n]) {
        assert.equal(group.power(g, exponent), plainPower(g, exponent, p));
      }
      assert.throws(() => group.power(g, -1n), RangeError);
    });

    it('raises one base to few or many exponents', () => {
      const random = seededRandom(name);
      const mixed = [0, 300, 1, 256, 17].map((bits) => randomBits(bits, random));
      for (const exponents of [[], mixed.slice(0, 3), mixed, [0n, 0n, 0n, 0n]]) {
        assert.deepEqual(
          group.powers(element, exponents),
          exponents.map((exponent) => plainPower(element, exponent, p)),
        );
      }
    });

    it('multiplies powers, given an exponent for each base', () => {
      for (const count of [0, 1, 3]) {
        const [bases, exponents] = [elements.slice(0, count), range(count, 90).map(ones)];
        assert.equal(group.multiPower(bases, exponents), plainMultiPower(bases, exponents, p));
      }
      assert.throws(() => group.multiPower([g], [1n, 2n]), RangeError);
    });
  });
}
