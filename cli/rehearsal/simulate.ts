import { at, inParallel, range } from '#crypto-lib';
import { canonicalJson, countMarks, type Result } from '#election';
import { fetchElection } from '#voting-client';
import { Client } from '#voting-server/api';
import type { Rehearsal } from './rehearsal.ts';
import type { Scenario } from './scenario.ts';
import { Discrepancy, voteWithCard } from './voter.ts';

/** Enough voters at once to keep each worker busy while others wait for the database. */
const VOTERS_PER_WORKER = 3;

export async function castAll(rehearsal: Rehearsal, { voters, intents }: Scenario): Promise<void> {
  const { runner, random, progress } = rehearsal.settings;
  const election = await fetchElection(new Client(rehearsal.ballotBox.url), runner);
  const { cards } = await rehearsal.office.printedCards();
  const places = new Map(cards.map((card, place) => [card.voter.id, place]));
  let done = 0;
  await inParallel(range(intents.length), VOTERS_PER_WORKER * runner.size, async (voter) => {
    await voteWithCard(
      election,
      at(cards, places.get(at(voters, voter).id) ?? -1),
      at(intents, voter),
      random,
    );
    progress?.('Voting', ++done, intents.length);
  });
}

/** Compares each opened district's result with a plain count of what its voters meant. */
export function compareWithIntents(
  { definition, voters, intents }: Scenario,
  results: Result['results'],
): void {
  for (const { paper } of definition.districts) {
    const own = intents.filter((_, voter) => at(voters, voter).district === paper.district);
    for (const [index, contest] of paper.contests.entries()) {
      const row = results.find((one) => one.district === paper.district && one.contest === contest.id);
      const plain = countMarks(
        contest,
        own.map((votes) => at(votes, index)),
        () => undefined,
      );
      const figures = (count = plain): string =>
        canonicalJson([count.ballots, count.blank, count.invalid, count.totals]);
      if (!row || (!row.incomplete && figures(row.count) !== figures())) {
        throw new Discrepancy(
          `The result of ${contest.id} in ${paper.district} is not what its voters meant.`,
        );
      }
    }
  }
}
