import {
  changesHash,
  fileHash,
  mayClose,
  schedule,
  toInstant,
  UserError,
  writeDocument,
  type RecordState,
  type Result,
} from '#election';
import { describeMoment } from '#election/wording';
import { describeSkipped, tally } from '#verifier';
import { requirePaperVotes } from './changes/paper-desk.ts';
import type { Desk } from './desk.ts';
import { readPaperVotes } from './paper.ts';

export function close(desk: Desk): Promise<RecordState> {
  return desk.enter('close', 'voting', (state) => {
    const { terms } = state.inForce;
    const now = desk.settings.now();
    if (mayClose(terms, now))
      return { manifest: state.manifest, time: toInstant(now), changes: changesHash(state) };
    const moment = describeMoment(toInstant(schedule(terms).confirmationCloses), terms.timeZone);
    throw new UserError(
      `Voters have until ${moment}, and this election does not allow an early close.`,
      'Run the command again after that.',
    );
  });
}

/** Signs the totals of the votes on paper into the record. Until the result, other totals can take their place. */
export async function enterPaperVotes(desk: Desk, path: string, contents?: Uint8Array): Promise<RecordState> {
  const { state } = await desk.reach('counting');
  requirePaperVotes(state);
  const file = writeDocument(await readPaperVotes(path, state, contents));
  const earlier = state.all('paper');
  if (earlier.at(-1)?.entry.body.file === fileHash(file)) return state;
  return desk.publish(
    state,
    'paper',
    { manifest: state.manifest, revision: earlier.length + 1, file: fileHash(file) },
    [file],
  );
}

/** Checks the shuffles and decryptions, counts, and signs the result into the record. */
export async function publishResult(desk: Desk): Promise<{ state: RecordState; result: Result }> {
  const record = await desk.reach('counting');
  const { state } = record;
  if (state.inForce.terms.paperVotes && !state.paperVotes) {
    throw new UserError(
      'The result needs the totals of the votes on paper.',
      'Run `urnwright office paper` first, even if there were none.',
    );
  }
  const counted = await tally(record, desk.settings);
  const { result, chain, decrypted } = counted;
  if (!result) {
    const { threshold } = state.charter.entry.body;
    const lack = `The count needs ${threshold} trustees to shuffle and ${threshold} to decrypt. So far ${chain.steps.length} have shuffled and ${decrypted.trustees.length} have decrypted.`;
    throw new UserError(
      [lack, ...describeSkipped(counted)].join('\n'),
      'Ask the trustees to run `urnwright trustee step`, then run this again.',
    );
  }
  const file = writeDocument(result);
  await desk.enter('result', 'counting', () => ({ manifest: state.manifest, file: fileHash(file) }), [file]);
  return { state, result };
}
