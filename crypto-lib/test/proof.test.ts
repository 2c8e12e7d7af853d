import assert from 'node:assert/strict';
import {
  beginProof,
  bitLength,
  bytesToInteger,
  concat,
  fromBase64,
  getGroup,
  GROUP_NAMES,
  hash,
  integerToBytes,
  prove,
  randomBelow,
  randomBits,
  range,
  schnorrStatement,
  toBase64,
  verifyProof,
} from '../index.ts';
import { ones } from './plain-arithmetic.ts';
import { seededRandom } from './seeded.ts';

/** A true statement with a short, a double-length and a full-length witness. */
function example(group) {
  const random = seededRandom('example');
  const witnesses = [randomBits(256, random), randomBits(512, random), randomBelow(group.q, random)];
  const [h, u] = ['h', 'u'].map((label) => group.hashToElement(label));
  const equations = [
    [[group.g, 0]],
    [
      [h, 0],
      [u, 1],
    ],
    [[u, 2]],
  ].map((terms) => ({
    terms,
    image: group.product(terms.map(([base, index]) => group.power(base, witnesses[index]))),
  }));
  return {
    witnesses,
    statement: { label: 'test', context: ['a', 1], witnessBits: [256, 512, 'full'], equations },
  };
}

describe('proofs', () => {
  const group = getGroup('modp-2048');
  const { g, p, q } = group;
  const { statement, witnesses } = example(group);
  const proof = prove(group, statement, witnesses, seededRandom('proof'));

  const challenge = ({ label, context, equations }, commitments) =>
    bytesToInteger(
      hash(
        `proof/${label}`,
        context,
        group.name,
        equations.map(({ image, terms }) => [image, terms]),
        commitments,
      ),
    );

  /** A Schnorr proof from a prover that obeys no limit. `respond` gets the challenge. */
  function handMade(claim, commitment, respond) {
    const length = claim.witnessBits[0] === 'full' ? 256 : 81;
    const response = respond(challenge(claim, [commitment]));
    return toBase64(concat([integerToBytes(commitment, 256), integerToBytes(response, length)]));
  }
  const aboutFive = (bits) => schnorrStatement(group, 'test', [], 32n, bits);

  for (const name of GROUP_NAMES) {
    it(`verify for a true statement in ${name}`, () => {
      const [within, given] = [getGroup(name), example(getGroup(name))];
      const made = prove(within, given.statement, given.witnesses, seededRandom(name));
      assert.equal(verifyProof(within, given.statement, made), true);
    });
  }

  it('verify for the least and the greatest witness, with the greatest nonce', () => {
    const allOnes = { bytes: (length) => new Uint8Array(length).fill(255) };
    for (const witness of [0n, ones(256)]) {
      const claim = schnorrStatement(group, 'test', [], group.power(g, witness), 256);
      assert.equal(verifyProof(group, claim, prove(group, claim, [witness], allOnes)), true);
    }
  });

  describe('the verifier refuses', () => {
    it('a proof in which any one equation is false', () => {
      statement.equations.forEach((equation, index) => {
        const image = group.multiply(equation.image, g);
        const claim = { ...statement, equations: statement.equations.with(index, { ...equation, image }) };
        assert.equal(verifyProof(group, claim, prove(group, claim, witnesses, seededRandom(index))), false);
      });
    });

    it('a change in any field', () => {
      const ends = [256, 512, 768, 768 + 81, 768 + 81 + 113, 768 + 81 + 113 + 256];
      assert.equal(fromBase64(proof).length, ends.at(-1));
      for (const end of ends) {
        const bytes = fromBase64(proof);
        bytes[end - 1] ^= 1;
        assert.equal(verifyProof(group, statement, toBase64(bytes)), false);
      }
    });

    it('another length or spelling', () => {
      const bytes = fromBase64(proof);
      const longer = toBase64(concat([bytes, Uint8Array.of(0)]));
      for (const text of ['', '!', longer, toBase64(bytes.subarray(0, -1)), `${proof}=`, `${proof}\n`]) {
        assert.equal(verifyProof(group, statement, text), false);
      }
    });

    it('a short response of 642 bits that satisfies the equation, but not one of 641', () => {
      const withNonce = (nonce) => handMade(aboutFive(256), group.power(g, nonce), (c) => nonce + 5n * c);
      assert.equal(verifyProof(group, aboutFive(256), withNonce(1n << 640n)), true);
      assert.equal(verifyProof(group, aboutFive(256), withNonce(1n << 641n)), false);
    });

    it('a full-length response with q added', () => {
      const adding = (extra) => handMade(aboutFive('full'), 8n, (c) => 3n + 5n * c + extra);
      assert.equal(verifyProof(group, aboutFive('full'), adding(0n)), true);
      assert.equal(verifyProof(group, aboutFive('full'), adding(q)), false);
    });

    it('a commitment with p added', () => {
      const committing = (commitment) => handMade(aboutFive(256), commitment, (c) => 3n + 5n * c);
      assert.equal(verifyProof(group, aboutFive(256), committing(8n)), true);
      assert.equal(verifyProof(group, aboutFive(256), committing(8n + p)), false);
    });

    it("a commitment outside the group, even where it cancels an image's sign", () => {
      const claim = range(20)
        .map((attempt) => schnorrStatement(group, 'test', [attempt], p - 32n, 256))
        .find((candidate) => challenge(candidate, [p - 8n]) % 2n === 1n);
      const c = challenge(claim, [p - 8n]);
      assert.equal(group.power(g, 3n + 5n * c), group.multiply(p - 8n, group.power(p - 32n, c)));
      assert.equal(
        verifyProof(
          group,
          claim,
          handMade(claim, p - 8n, () => 3n + 5n * c),
        ),
        false,
      );
    });

    it('another label or context', () => {
      for (const change of [{ label: 'other' }, { context: ['a', 2] }, { context: ['a'] }]) {
        assert.equal(verifyProof(group, { ...statement, ...change }, proof), false);
      }
    });
  });

  // A changed base breaks the equation whether or not it is hashed, so these read the challenge itself.
  describe('the challenge', () => {
    const commitments = [4n, 9n, 16n];

    /** With the nonce 0 and the witness 1, the first response is the challenge. */
    function challengeOf(claim, given = commitments, within = group) {
      const zeros = { bytes: (length) => new Uint8Array(length) };
      const made = fromBase64(beginProof(within, claim, [1n, 1n, 1n], zeros).finish(given));
      return bytesToInteger(made.subarray(3 * within.byteLength, 3 * within.byteLength + 81));
    }

    it('is the whole hash of the statement and commitments', () => {
      assert.equal(challengeOf(statement), challenge(statement, commitments));
    });

    it('depends on the group and on every base, witness index, image and commitment', () => {
      const changed = statement.equations.flatMap((equation, index) =>
        [
          { image: 25n },
          ...equation.terms.flatMap(([base, witness], place) => [
            { terms: equation.terms.with(place, [25n, witness]) },
            { terms: equation.terms.with(place, [base, (witness + 1) % 3]) },
          ]),
        ].map((change) => ({
          ...statement,
          equations: statement.equations.with(index, { ...equation, ...change }),
        })),
      );
      const challenges = [
        ...[statement, ...changed].map((claim) => challengeOf(claim)),
        ...range(3).map((index) => challengeOf(statement, commitments.with(index, 25n))),
        challengeOf(statement, commitments, getGroup('modp-3072')),
      ];
      assert.equal(new Set(challenges).size, 1 + 11 + 3 + 1);
    });
  });

  describe('the prover', () => {
    it('draws new nonces, 384 bits longer than a short witness and below q for a full one', () => {
      const random = seededRandom('nonces');
      const drawn = range(20).map(() => {
        const [, second, third] = beginProof(group, statement, witnesses, random).commitments;
        return [...second.exponents, ...third.exponents];
      });
      const longest = range(3).map((index) => Math.max(...drawn.map((nonces) => bitLength(nonces[index]))));
      assert.deepEqual(longest, [640, 896, 2047]);
      assert.ok(drawn.every((nonces) => nonces[2] < q));
      assert.equal(new Set(drawn.flat().map((nonce) => BigInt.asUintN(128, nonce))).size, 60);
    });

    it('finishes a proof from commitments computed elsewhere, once', () => {
      const open = beginProof(group, statement, witnesses, seededRandom('proof'));
      const commitments = open.commitments.map(({ bases, exponents }) => group.multiPower(bases, exponents));
      assert.equal(open.finish(commitments), proof);
      assert.throws(() => open.finish(commitments.toReversed()), /finished twice/);
    });

    it('refuses a witness too long for its nonce to hide, without showing it', () => {
      const attempt = () => prove(group, aboutFive(256), [1n << 256n], seededRandom(0));
      assert.throws(attempt, { name: 'RangeError', message: /^A witness is longer\D+$/ });
    });
  });
});
