import assert from 'node:assert/strict';
import {
  beginProof,
  bytesToInteger,
  concat,
  firstFalseClaim,
  fromBase64,
  getGroup,
  integerToBytes,
  prove,
  range,
  shortExponent,
  toBase64,
} from '../index.ts';
import { seededRandom } from './seeded.ts';

describe('a batch of proofs', () => {
  const group = getGroup('modp-2048');
  const random = seededRandom('batch');
  const h = group.hashToElement('h');
  const secrets = range(3).map(() => shortExponent(random));

  /** Three secrets take turns, so images recur as a server's key does. */
  function statementOf(index) {
    const secret = secrets[index % 3];
    const equations = [group.g, h].map((base) => ({ image: group.power(base, secret), terms: [[base, 0]] }));
    return { label: 'test', context: [index], witnessBits: [index % 5 ? 256 : 'full'], equations };
  }
  const claims = range(12).map((index) => {
    const statement = statementOf(index);
    return { statement, proof: prove(group, statement, [secrets[index % 3]], random) };
  });

  function withResponseMoved(index, by) {
    const bytes = fromBase64(claims[index].proof);
    const response = integerToBytes(bytesToInteger(bytes.subarray(512)) + by, bytes.length - 512);
    return { ...claims[index], proof: toBase64(concat([bytes.subarray(0, 512), response])) };
  }

  /** An otherwise honest proof, whose challenge covers the changed commitments. */
  function withCommitments(index, change) {
    const { statement } = claims[index];
    const open = beginProof(group, statement, [secrets[index % 3]], random);
    const honest = open.commitments.map(({ bases, exponents }) => group.multiPower(bases, exponents));
    return { statement, proof: open.finish(change(honest)) };
  }

  const culprit = (batch) => firstFalseClaim(group, batch, random);

  it('passes if all are true, or there are none', () => {
    assert.deepEqual([claims, claims.slice(0, 1), []].map(culprit), [undefined, undefined, undefined]);
  });

  it('names a false proof wherever it stands', () => {
    for (const index of [0, 4, 11])
      assert.equal(culprit(claims.with(index, withResponseMoved(index, 1n))), index);
  });

  it('names the first of a false proof and an unreadable one', () => {
    const batch = claims.with(6, withResponseMoved(6, 1n));
    const unreadable = (index) => batch.with(index, { ...claims[index], proof: '' });
    assert.deepEqual([unreadable(2), unreadable(9)].map(culprit), [2, 6]);
  });

  it('refuses two proofs whose errors cancel', () => {
    assert.equal(culprit(claims.with(1, withResponseMoved(1, 1n)).with(2, withResponseMoved(2, -1n))), 1);
  });

  it('refuses a proof whose two equations’ errors cancel', () => {
    const moved = withCommitments(3, ([a, b]) => [group.multiply(a, h), group.multiply(b, group.inverse(h))]);
    assert.equal(culprit(claims.with(3, moved)), 3);
  });

  it('refuses a commitment outside the group, whose sign an even weight would hide', () => {
    const negated = withCommitments(7, ([a, b]) => [group.p - a, b]);
    const even = { bytes: (length) => random.bytes(length).map((byte) => byte & 0xfe) };
    assert.equal(firstFalseClaim(group, claims.with(7, negated), even), 7);
  });
});
