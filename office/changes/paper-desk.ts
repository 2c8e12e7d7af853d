import { toHex } from '#crypto-lib';
import { cardNumber, hasReached, readKey, toInstant, UserError, type RecordState } from '#election';
import type { Desk } from '../desk.ts';
import type { Voter } from '../roll/roll.ts';
import { revokeCards } from './revoke.ts';
import { cardsByVoter } from './voters.ts';

/** Only with `accept` may the paper vote go into the urn. */
export interface PaperAnswer {
  /** As it was typed. */
  readonly number: string;
  readonly answer: 'accept' | 'voted-online' | 'voted-on-paper' | 'replaced' | 'unknown' | 'mistyped';
  readonly voter?: Voter;
  /** For `voted-on-paper`, when this office accepted it. */
  readonly time?: string;
}

interface Acceptance {
  readonly time: string;
  /** Tells which of two clerks at once came first. */
  readonly token: string;
}

export function requirePaperVotes(state: RecordState): void {
  if (state.inForce.terms.paperVotes) return;
  throw new UserError(
    'This election’s definition provides for no voting on paper.',
    'Only an election defined with "paperVotes": true takes votes on paper.',
  );
}

async function openDesk(desk: Desk): Promise<RecordState> {
  const { state } = await desk.reach('loading');
  requirePaperVotes(state);
  if (state.find('result')) throw new UserError('The result is published.', 'No vote can be added to it.');
  if (state.find('close') && !hasReached(state, 'counting')) {
    throw new UserError(
      'Voting is closed, and it is not yet settled which online votes count.',
      'Try again when the code servers have sealed the ballots, which takes seconds.',
    );
  }
  return state;
}

/**
 * Answers each card number. Before the close an accepted card is revoked first, so it cannot vote online afterwards.
 * After it, the sealed boxes decide. Either way the vault notes the card, so that it is accepted once.
 */
export async function takePaperVotes(desk: Desk, numbers: readonly string[]): Promise<PaperAnswer[]> {
  const state = await openDesk(desk);
  const { vault, settings } = desk;
  const byNumber = new Map<string, { voter?: Voter; card: string }>(
    [...state.roll.keys()].map((card) => [cardNumber(card), { card }]),
  );
  for (const { voter, cards } of await cardsByVoter(desk, state))
    for (const card of cards) byNumber.set(cardNumber(card), { voter, card });
  const read = numbers.map((number) => {
    const typed = readKey('number', number);
    return { number, typed, ...('key' in typed && byNumber.get(typed.key)) };
  });
  const current = new Set(read.flatMap(({ card }) => (card && !state.replacements.has(card) ? [card] : [])));
  const before = new Set([...current].filter((card) => state.revoked.get(card) === 'paper'));
  if (!state.find('close')) {
    // So that a run that is cut short after the revocation is known from a vote that another copy of the office took.
    for (const card of current)
      if (!before.has(card) && !state.voted.has(card)) await vault.write(`paper-begun/${card}`, true);
    await revokeCards(desk, state, [...current], 'paper');
  }
  const judge = async (card: string): Promise<Pick<PaperAnswer, 'answer' | 'time'>> => {
    if (!current.has(card)) return { answer: 'replaced' };
    if (state.voted.has(card) && !state.revoked.has(card)) return { answer: 'voted-online' };
    if (before.has(card) && !(await vault.read(`paper-begun/${card}`))) return { answer: 'voted-on-paper' };
    const own: Acceptance = { time: toInstant(settings.now()), token: toHex(settings.random.bytes(8)) };
    const { time, token } = (await vault.settle(`paper/${card}`, own)) as Acceptance;
    return token === own.token ? { answer: 'accept' } : { answer: 'voted-on-paper', time };
  };
  const answers: PaperAnswer[] = [];
  for (const { number, typed, card, voter } of read) {
    const unread = { answer: 'slip' in typed ? 'mistyped' : 'unknown' } as const;
    answers.push({ number, ...(voter && { voter }), ...(card ? await judge(card) : unread) });
  }
  return answers;
}
