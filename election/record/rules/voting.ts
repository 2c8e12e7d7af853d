import { at, shares } from '#crypto-lib';
import { ballotHash, ConfirmedBallot, RollCard } from '../../ballot/format.ts';
import { checkConfirmedBallotTask, findBadCardTask } from '../../ballot/tasks.ts';
import { mayClose } from '../../terms.ts';
import { readLines } from '../../json.ts';
import { fromInstant } from '../../schema.ts';
import { boxesHash, boxesOf } from '../boxes.ts';
import { ensure, parsing, readFile } from '../failure.ts';
import type { RecordedBallot } from '../state.ts';
import type { Rule } from './rule.ts';

const CARDS_PER_TASK = 100;

export const rollRule: Rule<'roll'> = async ({ body }, { state, group, runner, files, checkedBefore }) => {
  const roll: RollCard[] = [];
  for (const hash of body.files) {
    const bytes = await readFile(files, hash);
    for (const card of parsing('roll', `the file ${hash}`, () => readLines(RollCard, bytes))) {
      // The order keeps a card's place from saying whose it is, and rules out a card that appears twice.
      ensure(
        card.card > (roll.at(-1)?.card ?? ''),
        'roll',
        `the card ${card.card} is repeated or out of order`,
      );
      ensure(
        state.charter.layouts.has(card.district),
        'roll',
        `the card ${card.card} is in no district of the charter`,
      );
      roll.push(card);
    }
  }
  const { parameters } = state.keys;
  const parts = checkedBefore ? [] : shares(runner, roll, CARDS_PER_TASK);
  const bad = (
    await Promise.all(parts.map((cards) => runner.run(findBadCardTask, group, { parameters, cards })))
  ).find(Boolean);
  ensure(!bad, 'roll', `the card ${bad ?? ''} has a bad key or certificate`);
  return () => {
    for (const card of roll) state.roll.set(card.card, card);
  };
};

/** For the ballot box's batches and the code servers' lists alike. */
export const ballotsRule: Rule<'ballots' | 'list'> = async (
  { body },
  { state, group, runner, files, checkedBefore },
) => {
  const { parameters } = state.keys;
  const found: RecordedBallot[] = [];
  for (const file of body.files) {
    const bytes = await readFile(files, file);
    const lines = parsing('ballots', `the file ${file}`, () => readLines(ConfirmedBallot, bytes));
    // So that no entry is longer than the roll, nor tells who came first.
    const cards = [found.at(-1)?.card ?? '', ...lines.map(({ ballot }) => ballot.card)];
    const ascending = lines.length > 0 && lines.every(({ ballot }, index) => ballot.card > at(cards, index));
    ensure(ascending, 'ballots', `the file ${file} is empty, or its cards are repeated or out of order`);
    const checks = lines.map(async (confirmed) => {
      const { card: name, c1, c2 } = confirmed.ballot;
      const card = state.roll.get(name);
      ensure(card, 'ballots', `the card ${name} is not on the roll (unknown-card)`);
      const refusal = checkedBefore
        ? undefined
        : await runner.run(checkConfirmedBallotTask, group, { parameters, card, confirmed });
      ensure(!refusal, 'ballots', `the ballot of the card ${name} is invalid (${refusal?.refused ?? ''})`);
      return {
        card: name,
        district: card.district,
        hash: ballotHash(parameters.manifest, confirmed.ballot),
        c1,
        c2,
      };
    });
    for (const ballot of await Promise.all(checks)) found.push(ballot);
  }
  return () => {
    for (const ballot of found) {
      if (!state.ballotHashes.has(ballot.hash)) state.ballots.push(ballot);
      state.ballotHashes.add(ballot.hash);
    }
  };
};

export const closeRule: Rule<'close'> = ({ body }, { state }) => {
  ensure(
    mayClose(state.charter.entry.body.terms, fromInstant(body.time)),
    'close',
    'it is dated before the deadline and its grace period',
  );
  return undefined;
};

export const sealRule: Rule<'seal'> = ({ body }, { state }) => {
  ensure(
    body.boxes === boxesHash(state.manifest, boxesOf(state)),
    'seals',
    'it seals other ballots than those in the record',
  );
  return undefined;
};
