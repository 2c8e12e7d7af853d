import { toInstant, UserError } from '#election';
import type { Office } from '../../office.ts';
import type { Voter } from '../../roll/roll.ts';
import { DAY, freeAt, type Journal, type Purpose } from './journal.ts';
import type { Recipient } from './recipients.ts';
import { requireSettings } from './settings.ts';
import { connect, type Message } from './transport.ts';

export interface MailRun {
  readonly sent: number;
  /** The next run tries these again. */
  readonly failed: readonly { readonly voter: Voter; readonly reason: string }[];
  /** Those whom this run did not get to. */
  readonly waiting: number;
  readonly withoutAddress: number;
  /** Present if a cap ended the run: when it lets the next message go. */
  readonly resumeAt?: string;
}

export interface Mailing {
  readonly purpose: Purpose;
  readonly due: readonly Recipient[];
  /** For some of `due`, a function that gives each one's message, or nothing if they need none any more. */
  readonly prepare: (some: readonly Recipient[]) => Promise<(recipient: Recipient) => Message | undefined>;
  readonly journal: Journal;
  readonly renew: () => Promise<void>;
  readonly signal?: AbortSignal;
}

/** So many messages are prepared at a time. */
const BATCH = 2000;
/** So many refusals in a row point to the account, not to the addresses. */
const MOST_REFUSALS = 10;

/** Sends until all is sent, a cap is reached or the signal comes. */
export async function runMailing(office: Office, mailing: Mailing): Promise<Omit<MailRun, 'withoutAddress'>> {
  const { purpose, journal } = mailing;
  const { now, progress } = office.settings;
  const settings = await requireSettings(office);
  // Those who have waited longest come first, so refused addresses hold up nobody.
  const lastTry = ({ card }: Recipient): number => journal.of(card)[purpose]?.time ?? 0;
  const due = mailing.due.toSorted((a, b) => lastTry(a) - lastTry(b));
  const times = journal.times();
  const failed: MailRun['failed'][number][] = [];
  let [sent, done, refusals] = [0, 0, 0];
  if (due.length === 0) return { sent, failed, waiting: 0 };

  const transport = await connect(settings);
  /** Gives the reason of a refusal. */
  const deliver = async (
    { card, voter, email: to }: Recipient,
    message: Message,
  ): Promise<string | undefined> => {
    const [before, time] = [journal.of(card), now()];
    const gone = {
      ...before,
      times: [...before.times.filter((earlier) => earlier > time - DAY), time],
      holders: purpose === 'card' ? [...new Set([...before.holders, to])] : before.holders,
    };
    await journal.write(card, { ...gone, [purpose]: { state: 'uncertain', to, time } });
    const reason = await transport.send({ name: voter.name, address: to }, message);
    const outcome = { state: reason ? 'failed' : 'sent', to, time, reason };
    await journal.write(card, { ...(reason ? before : gone), [purpose]: outcome });
    if (!reason) times.push(time);
    return reason;
  };
  try {
    let messageFor: Awaited<ReturnType<Mailing['prepare']>> | undefined;
    for (const recipient of due) {
      const free = freeAt(times, settings);
      if (free > now()) return { sent, failed, waiting: due.length - done, resumeAt: toInstant(free + 999) };
      if (mailing.signal?.aborted) break;
      if (done % BATCH === 0) messageFor = await mailing.prepare(due.slice(done, done + BATCH));
      await mailing.renew();
      const refusedBefore = journal.of(recipient.card)[purpose]?.state === 'failed';
      const message = messageFor?.(recipient);
      const reason = message && (await deliver(recipient, message));
      if (reason) failed.push({ voter: recipient.voter, reason });
      else if (message) sent++;
      refusals = reason && !refusedBefore ? refusals + 1 : 0;
      if (refusals === MOST_REFUSALS) {
        throw new UserError(
          `Sending stopped after ${MOST_REFUSALS} refusals in a row. ${reason ?? ''}`,
          'Check the account and your provider’s limits, then try again. Nobody will be skipped.',
        );
      }
      done++;
      progress?.('Sending mail', done, due.length);
    }
    return { sent, failed, waiting: due.length - done };
  } finally {
    transport.close();
  }
}
