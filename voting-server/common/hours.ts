import { refusal, schedule, type RecordState, type Refusal } from '#election';

/** Why a ballot cannot be sent or confirmed at this moment, by the server's own clock. */
export function outsideHours(
  state: RecordState,
  step: 'casting' | 'confirmation',
  now: number,
): Refusal | undefined {
  const { terms, cancelled } = state.inForce;
  if (cancelled !== undefined) return refusal('cancelled');
  const times = schedule(terms);
  if (!state.find('opening') || now < times.opens) return refusal('too-early');
  return now >= times[`${step}Closes`] ? refusal('too-late') : undefined;
}
