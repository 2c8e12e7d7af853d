import type { Bytes } from '#crypto-lib';
import { fileHash, type Body, type Kind, type RecordState, type Signer } from '#election';
import { decryptPartially, proveShuffle } from '#mixnet';
import { ciphertextsIn, decryptionOf, shuffleSession, type Chain, type Tools } from '#verifier';
import { rebuildShare } from './ceremony.ts';

export interface Made<K extends Kind> {
  readonly body: Body<K>;
  readonly files: readonly Bytes[];
}

/** Shuffles the end of a chain that this trustee has checked. */
export async function shuffle(
  state: RecordState,
  chain: Chain,
  { runner, random, progress }: Tools,
): Promise<Made<'shuffle'>> {
  const step = chain.steps.length + 1;
  const { electionKey } = state.keys.parameters;
  const total = ciphertextsIn(chain.piles);
  const made = [];
  let before = 0;
  for (const { district, ciphertexts } of chain.piles) {
    const advance = (done: number): void => progress?.('Shuffling', before + done, total);
    const session = shuffleSession(state, district, step);
    made.push(await proveShuffle(session, electionKey, ciphertexts, runner, random, advance));
    before += ciphertexts.length;
  }
  const proofs = made.map(({ shuffled, permutationCommitment, commitment, reply }) => ({
    shuffled: fileHash(shuffled),
    permutationCommitment: fileHash(permutationCommitment),
    commitment: fileHash(commitment),
    reply: fileHash(reply),
  }));
  return {
    body: { manifest: state.manifest, step, input: chain.end, proofs },
    files: made.flatMap((proof) => Object.values(proof)),
  };
}

/** Decrypts the end of a final chain. The caller must have entered its boxes in the journal. */
export async function decrypt(
  state: RecordState,
  chain: Chain,
  signer: Signer,
  { runner, random, progress }: Tools,
): Promise<Made<'decryption'>> {
  const share = await rebuildShare(state, signer);
  const decryption = decryptionOf(state, chain, signer.id);
  const advance = (done: number): void => progress?.('Decrypting', done, decryption.bases.length);
  const { factors, proof } = await decryptPartially(decryption, share, runner, random, advance);
  return {
    body: { manifest: state.manifest, input: chain.end, factors: fileHash(factors), proof },
    files: [factors],
  };
}
