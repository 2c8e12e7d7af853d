import {
  at,
  schnorrStatement,
  SHORT_BITS,
  type Ciphertext,
  type Group,
  type GroupElement,
  type MultiCiphertext,
  type Statement,
} from '#crypto-lib';
import type { Parameters } from './format.ts';

/** Knowledge of r. The card in the context stops anyone from casting a copy of another's ciphertext. */
export function ballotStatement(
  group: Group,
  manifest: string,
  card: string,
  { c1, c2 }: Ciphertext,
): Statement {
  return schnorrStatement(group, 'ballot', [manifest, card, c2], c1, SHORT_BITS);
}

export interface AnnexClaim {
  readonly card: string;
  readonly codeKey: GroupElement;
  readonly ciphertext: Ciphertext;
  /** The code server's place in the charter, from 0. */
  readonly server: number;
  readonly partialCodes: MultiCiphertext;
}

/** The partial codes' product is the vote raised to k. The witnesses are k, w = r k, and s. */
export function annexStatement(group: Group, parameters: Parameters, claim: AnnexClaim): Statement {
  const { c1, c2 } = claim.ciphertext;
  const { d0, d } = claim.partialCodes;
  const server = at(parameters.codeServers, claim.server);
  const u = group.product(server.codeKeys.slice(0, d.length));
  const [k, w, s] = [0, 1, 2];
  return {
    label: 'annex',
    context: [parameters.manifest, claim.card, server.id, d],
    witnessBits: [SHORT_BITS, 2 * SHORT_BITS, SHORT_BITS],
    equations: [
      { image: claim.codeKey, terms: [[group.g, k]] },
      {
        image: group.one,
        terms: [
          [c1, k],
          [group.inverse(group.g), w],
        ],
      },
      { image: d0, terms: [[group.g, s]] },
      {
        image: group.product(d),
        terms: [
          [c2, k],
          [parameters.electionKeyInverse, w],
          [u, s],
        ],
      },
    ],
  };
}
