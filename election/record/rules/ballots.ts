import { at, chunks } from '#crypto-lib';
import { ballotHash, ConfirmedBallot } from '../../ballot/format.ts';
import { findBadBallotTask } from '../../ballot/tasks.ts';
import { readLines } from '../../json.ts';
import { ensure, parsing, readFile } from '../failure.ts';
import type { RecordedBallot } from '../state.ts';
import type { Rule } from './rule.ts';

/** A batch has a fixed cost of about two ballots. */
const FEWEST_IN_A_BATCH = 4;
const MOST_IN_A_BATCH = 500;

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
    const cases = lines.map((confirmed) => {
      const card = state.roll.get(confirmed.ballot.card);
      ensure(card, 'ballots', `the card ${confirmed.ballot.card} is not on the roll (unknown-card)`);
      return { card, confirmed };
    });
    const size = Math.max(FEWEST_IN_A_BATCH, Math.ceil(cases.length / runner.size));
    const batches = checkedBefore ? [] : chunks(cases, Math.min(size, MOST_IN_A_BATCH));
    const verdicts = batches.map((batch) =>
      runner.run(findBadBallotTask, group, { parameters, cases: batch }),
    );
    for (const bad of await Promise.all(verdicts))
      ensure(!bad, 'ballots', `the ballot of the card ${bad?.card ?? ''} is invalid (${bad?.refused ?? ''})`);
    for (const { card, confirmed } of cases) {
      const { c1, c2 } = confirmed.ballot;
      const hash = ballotHash(parameters.manifest, confirmed.ballot);
      found.push({ card: card.card, district: card.district, hash, c1, c2 });
    }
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
