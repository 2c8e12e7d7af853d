import assert from 'node:assert/strict';
import {
  getGroup,
  GROUP_NAMES,
  keyPair,
  prove,
  schnorrStatement,
  shortExponent,
  sign,
  verifySignature,
} from '../index.ts';
import { seededRandom } from './seeded.ts';

for (const name of GROUP_NAMES) {
  describe(`signatures in ${name}`, () => {
    const group = getGroup(name);
    const random = seededRandom(name);
    const [signer, other] = [0, 1].map(() => keyPair(group, shortExponent(random)));
    const message = ['purpose', 'value', 7];
    const signature = sign(group, signer, message, random);

    it('verify, and differ each time', () => {
      const again = sign(group, signer, message, random);
      assert.notEqual(again, signature);
      for (const made of [signature, again])
        assert.equal(verifySignature(group, signer.key, message, made), true);
    });

    it('hold for one purpose and one list of values', () => {
      for (const changed of [
        message.with(0, 'other'),
        message.with(2, 8),
        message.slice(0, 2),
        [...message, ''],
      ]) {
        assert.equal(verifySignature(group, signer.key, changed, signature), false);
      }
    });

    it('hold for one key, and need its secret', () => {
      assert.equal(verifySignature(group, other.key, message, signature), false);
      const forged = sign(group, { key: signer.key, secret: other.secret }, message, random);
      assert.equal(verifySignature(group, signer.key, message, forged), false);
    });

    it('cannot be replaced by another proof of the key', () => {
      const proof = prove(
        group,
        schnorrStatement(group, 'other', message, signer.key, 256),
        [signer.secret],
        random,
      );
      assert.equal(verifySignature(group, signer.key, message, proof), false);
    });
  });
}
