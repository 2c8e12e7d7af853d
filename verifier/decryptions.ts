import { at, type GroupElement } from '#crypto-lib';
import {
  concerning,
  contestsOf,
  lotBase,
  partiesOf,
  placeOf,
  readFile,
  trusteeKey,
  trusteeNumber,
  type RecordState,
  type Revealed,
} from '#election';
import { combineFactors, verifyPartialDecryption, type Decryption } from '#mixnet';
import type { CheckedRecord } from './reader.ts';
import { isFinal, type Chain, type Skipped, type Tools } from './shuffles.ts';

/** What a trustee raises to its share: every `c1` at the end of the chain, then each contest's lot. */
export function decryptionOf(state: RecordState, chain: Chain, trustee: string): Decryption {
  const { group } = state.charter;
  const lots = contestsOf(state).map(({ id }) => lotBase(group, state.manifest, id));
  const bases = [...chain.piles.flatMap(({ ciphertexts }) => ciphertexts.map(({ c1 }) => c1)), ...lots];
  return { group, context: [state.manifest, trustee, chain.end], bases };
}

export interface Decrypted {
  /** The trustees whose decryptions are valid. */
  readonly trustees: readonly string[];
  readonly skipped: readonly Skipped[];
  /** Present once they reach the threshold. */
  readonly revealed?: Revealed;
}

function reveal(state: RecordState, chain: Chain, powers: readonly GroupElement[]): Revealed {
  const { group } = state.charter;
  const unmasks = group.inverses(powers);
  let next = 0;
  const plaintexts = new Map(
    chain.piles.map(({ district, ciphertexts }) => [
      district,
      ciphertexts.map(({ c2 }) => group.multiply(c2, at(unmasks, next++))),
    ]),
  );
  return { plaintexts, lots: new Map(contestsOf(state).map(({ id }) => [id, at(powers, next++)])) };
}

export async function followDecryptions(
  { state, files }: CheckedRecord,
  chain: Chain,
  { runner, progress }: Tools,
): Promise<Decrypted> {
  const valid = new Map<string, readonly GroupElement[]>();
  const skipped: Skipped[] = [];
  const decryptions = state.all('decryption');
  for (const [index, { number, entry }] of decryptions.entries()) {
    const { author, body } = entry;
    const factors = await concerning(placeOf(number, entry), () => readFile(files, body.factors));
    const verdict =
      isFinal(state, chain) && body.input === chain.end
        ? await verifyPartialDecryption(
            decryptionOf(state, chain, author),
            trusteeKey(state, author),
            { factors, proof: body.proof },
            runner,
          )
        : 'not-the-final-shuffle';
    if (typeof verdict === 'string')
      skipped.push({
        number,
        party: author,
        kind: 'decryption',
        faulty: verdict !== 'not-the-final-shuffle',
        reason: verdict,
      });
    else valid.set(author, verdict);
    progress?.('Checking the decryptions', index + 1, decryptions.length);
  }
  const { group, entry: charter } = state.charter;
  const trustees = [...valid.keys()];
  if (valid.size < charter.body.threshold) return { trustees, skipped };
  const used = new Map(
    [...valid].slice(0, charter.body.threshold).map(([id, factors]) => [trusteeNumber(state, id), factors]),
  );
  const powers = await combineFactors(group, used, partiesOf(charter, 'trustee').length, runner);
  return { trustees, skipped, revealed: reveal(state, chain, powers) };
}
