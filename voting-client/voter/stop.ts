import { isRefusal, type Refusal, type RefusalCode } from '#election';
import { Unreachable } from '#voting-server/api';

/** A server's refusal, or what the booth itself found wrong. */
export type StopReason = RefusalCode | 'unreachable' | 'bad-election' | 'bad-answers' | 'bad-receipts';

/** The vote cannot go on from here. It carries its reason's name and nothing else. */
export class Stop extends Error {
  readonly reason: StopReason;

  constructor(reason: StopReason) {
    super(reason);
    this.reason = reason;
  }
}

export function demand(holds: unknown, reason: StopReason): asserts holds {
  if (!holds) throw new Stop(reason);
}

/** The reply to a request, or a `Stop`. */
export async function reply<T>(request: Promise<T | Refusal>): Promise<T> {
  const outcome = await request.catch((error: unknown) => {
    throw error instanceof Unreachable ? new Stop('unreachable') : error;
  });
  if (isRefusal(outcome)) throw new Stop(outcome.refused);
  return outcome;
}
