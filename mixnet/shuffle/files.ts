import type { Bytes } from '#crypto-lib';

/** Files by relative path, such as `proofs/PoSReply01.bt`. */
export type ProofDirectory = ReadonlyMap<string, Uint8Array>;

/** The files that an election's record keeps. The rest of a directory follows from context. */
export const PROOF_FILES = {
  shuffled: 'ShuffledCiphertexts.bt',
  permutationCommitment: 'proofs/PermutationCommitment01.bt',
  commitment: 'proofs/PoSCommitment01.bt',
  reply: 'proofs/PoSReply01.bt',
} as const;

export type ShuffleProof = { readonly [part in keyof typeof PROOF_FILES]: Bytes };

export const CONTEXT_FILES = {
  auxsid: 'auxsid',
  key: 'FullPublicKey.bt',
  polynomial: 'proofs/PolynomialInExponent.bt',
  input: 'Ciphertexts.bt',
} as const;

/** We write neither of these, but their presence changes what `vmnv` verifies. */
export const OVERRIDING_FILES = {
  outputCopy: 'proofs/Ciphertexts01.bt',
  precomputation: 'proofs/maxciph',
} as const;

/** The version of Verificatum whose format this is. It enters the oracle's prefix. */
export const VERSION = '3.1.0';

/** The text files that are the same in every directory, with their contents. */
export const SETTING_FILES = {
  version: VERSION,
  type: 'shuffling',
  width: '1',
  'proofs/activethreshold': '1',
} as const;

/** Every path that `proveDirectory` or `verifyDirectory` may read. Not all need exist. */
export const DIRECTORY_FILES: readonly string[] = [
  ...Object.keys(SETTING_FILES),
  ...Object.values(CONTEXT_FILES),
  ...Object.values(PROOF_FILES),
  ...Object.values(OVERRIDING_FILES),
];
