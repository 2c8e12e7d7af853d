import { at } from '#crypto-lib';
import { proofLengths, type ShuffleProof } from '#mixnet';
import { boxesOf, isOpened } from '../boxes.ts';
import { ensure, readFile } from '../failure.ts';
import type { Rule } from './rule.ts';

/**
 * Only a shuffle's size is a condition for the record, so that no trustee can make it too large to check.
 * One whose proof is false stays there as evidence, and the tally skips it.
 */
export const shuffleRule: Rule<'shuffle'> = async ({ body }, { state, group, files, checkedBefore }) => {
  if (checkedBefore) return undefined;
  const opened = boxesOf(state).filter((box) => isOpened(state, box));
  ensure(body.proofs.length === opened.length, 'shuffles', 'it lacks one proof for each opened box');
  for (const [index, { district, ballots }] of opened.entries()) {
    for (const [part, length] of Object.entries(proofLengths(group, ballots.length))) {
      const hash = at(body.proofs, index)[part as keyof ShuffleProof];
      // A file that is missing or altered fails as such, and not as the trustee's.
      const fits = (await files(hash))?.length === length || (await readFile(files, hash)).length === length;
      ensure(fits, 'shuffles', `a file of its proof for ${district} has the wrong length`);
    }
  }
  return undefined;
};
