import type { Bytes } from '#crypto-lib';
import { fileHash, type Body, type Kind, type RecordState, type Signer } from '#election';
import { decryptPartially, proveShuffle } from '#mixnet';
import { decryptionOf, shuffleSession, type Chain, type Tools } from '#verifier';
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
  const made = [];
  for (const { district, ciphertexts } of chain.piles) {
    made.push(
      await proveShuffle(
        shuffleSession(state, district, step),
        state.keys.parameters.electionKey,
        ciphertexts,
        runner,
        random,
      ),
    );
    progress?.('Shuffling', made.length, chain.piles.length);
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
  { runner, random }: Tools,
): Promise<Made<'decryption'>> {
  const share = await rebuildShare(state, signer);
  const { factors, proof } = await decryptPartially(
    decryptionOf(state, chain, signer.id),
    share,
    runner,
    random,
  );
  return {
    body: { manifest: state.manifest, input: chain.end, factors: fileHash(factors), proof },
    files: [factors],
  };
}
