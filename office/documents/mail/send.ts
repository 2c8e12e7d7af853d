import { hasReached, schedule, toInstant, UserError, type Definition, type RecordState } from '#election';
import type { Office } from '../../office.ts';
import { readEmail } from '../../roll/fields.ts';
import { describeStanding } from '../../standing.ts';
import { DAY, Journal, type Attempt } from './journal.ts';
import { alone } from './lock.ts';
import { cardMessage, reminderMessage, testMessage } from './messages.ts';
import { canVote, recipientsOf, sameAddress, type Recipient } from './recipients.ts';
import { runMailing, type Mailing, type MailRun } from './run.ts';
import { noteTest, requireSettings } from './settings.ts';
import { connect } from './transport.ts';

export const SAME_DEVICE =
  'A card by mail protects less than one on paper: harmful software on the voting device can read the codes too, and so can whoever reads the voter’s mail or runs the mail server. The mail asks voters to print it or to read it on another device.';

export interface MailOptions {
  readonly voterIds?: readonly string[];
  readonly signal?: AbortSignal;
}

/** When the reminders began that are not all sent yet. */
const ROUND = 'mail/round';

const went = (attempt: Attempt | undefined, email: string): attempt is Attempt =>
  attempt?.state === 'sent' && sameAddress(attempt.to, email);

async function requireTimeToVote(office: Office): Promise<RecordState> {
  const state = await office.state();
  if (!hasReached(state, 'ready'))
    throw new UserError('The cards are not ready yet.', describeStanding(state));
  const over = office.settings.now() >= schedule(state.inForce.terms).castingCloses;
  if (over || state.find('close') || hasReached(state, 'cancelled'))
    throw new UserError('Voting is over, so no mail was sent.', describeStanding(state));
  return state;
}

/** Those who can still vote, if they have an address. */
async function reachable(
  office: Office,
  { voterIds }: MailOptions,
): Promise<{ all: Recipient[]; withoutAddress: number }> {
  const able = (await recipientsOf(office, voterIds)).filter(canVote);
  const all = able.filter(({ email }) => email);
  return { all, withoutAddress: able.length - all.length };
}

/** Mails each card that has not gone to its voter's address yet. With `again`, these voters' cards go once more. */
export async function mailCards(
  office: Office,
  options: MailOptions & { again?: boolean } = {},
): Promise<MailRun> {
  if (options.again && !options.voterIds)
    throw new UserError(
      'Sending again needs the voters’ ids.',
      'Name the voters who should get their cards once more.',
    );
  await requireTimeToVote(office);
  const prepare: Mailing['prepare'] = async (some) => {
    const { letterhead, cards } = await office.printedCards(some.map(({ voter }) => voter.id));
    const byNumber = new Map(cards.map((card) => [card.number, card]));
    return ({ number, earlierCards }) => {
      const card = byNumber.get(number);
      return card && cardMessage(letterhead, card, earlierCards > 0 ? 'replacement' : 'invitation');
    };
  };
  return alone(office, async (renew) => {
    const { all, withoutAddress } = await reachable(office, options);
    const journal = await Journal.read(office.vault);
    // Noted first, so that a cap or a kill leaves these cards due.
    for (const { card } of options.again ? all : [])
      await journal.write(card, { ...journal.of(card), card: undefined });
    const unsent = all.filter(({ card, email }) => !went(journal.of(card).card, email));
    const left =
      unsent.length > 0 && (await office.vault.read('erased')) ? await cardsLeft(office) : undefined;
    const due = unsent.filter(({ card }) => left?.has(card) ?? true);
    const run = await runMailing(office, {
      purpose: 'card',
      due,
      prepare,
      journal,
      renew,
      signal: options.signal,
    });
    const reason = 'This card’s secrets are erased. If the voter does not have it, replace it.';
    const erased = unsent
      .filter(({ card }) => left && !left.has(card))
      .map(({ voter }) => ({ voter, reason }));
    return { ...run, failed: [...run.failed, ...erased], withoutAddress };
  });
}

/** After an erasure, the cards that were made since. */
async function cardsLeft(office: Office): Promise<Set<string>> {
  const any = (await office.vault.list('secrets')).length > 0;
  return new Set(any ? (await office.cards()).map(({ card }) => card) : []);
}

/** Reminds those who have not confirmed a ballot. One round may take several runs, and leaves out who was reminded in the day before it. */
export async function remind(office: Office, options: MailOptions = {}): Promise<MailRun> {
  const { vault, settings } = office;
  const state = await requireTimeToVote(office);
  const { terms } = state.inForce;
  if (!state.find('opening') || settings.now() < schedule(terms).opens)
    throw new UserError('Voting has not begun, so nobody was reminded.', describeStanding(state));
  const { href } = (await office.box()).address;
  const prepare: Mailing['prepare'] = async () => {
    const unfinished = new Set((await office.voterStatuses()).filter(canVote).map(({ card }) => card));
    return ({ card, voter }) => (unfinished.has(card) ? reminderMessage(terms, voter, href) : undefined);
  };
  return alone(office, async (renew) => {
    const { all, withoutAddress } = await reachable(office, options);
    const journal = await Journal.read(vault);
    const began = options.voterIds ? settings.now() : ((await vault.settle(ROUND, settings.now())) as number);
    const due = all.filter(({ card, email }) => {
      const { reminder } = journal.of(card);
      return !went(reminder, email) || reminder.time <= began - DAY;
    });
    const run = await runMailing(office, {
      purpose: 'reminder',
      due,
      prepare,
      journal,
      renew,
      signal: options.signal,
    });
    if (!options.voterIds && run.waiting === 0) await vault.remove(ROUND);
    return { ...run, withoutAddress };
  });
}

/** Before the charter, it takes the election's title from `definition`. */
export async function sendTestMail(office: Office, to: string, definition?: Definition): Promise<void> {
  const address = readEmail(to);
  if (!address) throw new UserError(`"${to}" is not one e-mail address.`, 'Write it like name@example.org.');
  const settings = await requireSettings(office);
  const { terms } = definition ?? (await office.chartered()).entry.body;
  const transport = await connect(settings);
  const refusal = await transport
    .send({ name: '', address }, testMessage(terms))
    .finally(() => transport.close());
  if (refusal) throw new UserError(refusal, 'Check the address, the sender and the login.');
  await noteTest(office, settings, { time: toInstant(office.settings.now()), to: address });
}
