import type { Group } from '#crypto-lib';
import type { ShuffleProof } from './files.ts';

const HEADER = 5;

/** The exact length of each file of a proof about `count` ciphertexts. */
export function proofLengths(group: Group, count: number): Record<keyof ShuffleProof, number> {
  // An element's leaf has a byte for the sign; q is one bit shorter than p, so an exponent's has none.
  const [element, exponent] = [HEADER + group.byteLength + 1, HEADER + group.byteLength];
  const list = (item: number, items = count): number => HEADER + items * item;
  return {
    shuffled: list(list(element), 2),
    permutationCommitment: list(element),
    commitment: HEADER + 2 * list(element) + 3 * element + list(element, 2),
    reply: HEADER + 2 * list(exponent) + 4 * exponent,
  };
}
