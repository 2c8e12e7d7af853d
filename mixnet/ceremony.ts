import {
  bytesToInteger,
  kdf,
  range,
  schnorrStatement,
  at,
  type Group,
  type GroupElement,
  type Statement,
} from '#crypto-lib';

/** Coefficients modulo q, the constant one first. */
export type Polynomial = readonly bigint[];
/** g raised to each coefficient. */
export type Commitments = readonly GroupElement[];

/**
 * A trustee's polynomial follows from its secret and the charter, so it need not be stored.
 * Without the charter in it, a restarted ceremony would hand a cheat a second share.
 */
export function derivePolynomial(
  group: Group,
  secret: Uint8Array,
  fingerprint: string,
  threshold: number,
): Polynomial {
  return range(threshold).map(
    (degree) =>
      bytesToInteger(kdf(secret, group.byteLength + 32, 'coefficient', fingerprint, degree)) % group.q,
  );
}

/** The share of trustee `number`, counted from 1. */
export function evaluate(group: Group, polynomial: Polynomial, number: number): bigint {
  return polynomial.reduceRight((value, coefficient) => (value * BigInt(number) + coefficient) % group.q, 0n);
}

/** g raised to the share of trustee `number`, from public values alone. */
export function evaluateInExponent(group: Group, commitments: Commitments, number: number): GroupElement {
  return group.multiPower(
    commitments,
    commitments.map((_, degree) => BigInt(number) ** BigInt(degree)),
  );
}

/** The commitments to the sum of the dealers' polynomials. */
export function sumCommitments(group: Group, deals: readonly Commitments[]): Commitments {
  return at(deals, 0).map((_, degree) => group.product(deals.map((deal) => at(deal, degree))));
}

/** Δ = m!, which makes every Lagrange coefficient a small integer. */
export function delta(trustees: number): bigint {
  return range(trustees, 1).reduce((product, factor) => product * BigInt(factor), 1n);
}

/** y = g^(Δ f(0)). */
export function electionKey(group: Group, sum: Commitments, trustees: number): GroupElement {
  return group.power(at(sum, 0), delta(trustees));
}

/** Without this proof the last dealer could choose the election key. */
export function dealStatement(
  group: Group,
  fingerprint: string,
  dealer: string,
  commitments: Commitments,
): Statement {
  return schnorrStatement(group, 'deal', [fingerprint, dealer], at(commitments, 0), 'full');
}

/** "I still hold my share", said after the record had this head. It decrypts nothing. */
export function drillStatement(
  group: Group,
  manifest: string,
  trustee: string,
  head: string,
  key: GroupElement,
): Statement {
  return schnorrStatement(group, 'drill', [manifest, trustee, head], key, 'full');
}
