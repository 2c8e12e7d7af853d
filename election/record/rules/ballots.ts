import { at } from '#crypto-lib';
import { ballotHash, ConfirmedBallot } from '../../ballot/format.ts';
import { checkConfirmedBallotTask } from '../../ballot/tasks.ts';
import { readLines } from '../../json.ts';
import { ensure, parsing, readFile } from '../failure.ts';
import type { RecordedBallot } from '../state.ts';
import type { Rule } from './rule.ts';

/** For the ballot box's batches and the code servers' lists alike. */
export const ballotsRule: Rule<'ballots' | 'list'> = async (
  { body },
  { state, group, runner, files, checkedBefore, advance },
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
    advance();
  }
  return () => {
    for (const ballot of found) {
      if (!state.ballotHashes.has(ballot.hash)) state.ballots.push(ballot);
      state.ballotHashes.add(ballot.hash);
      state.voted.add(ballot.card);
    }
  };
};
