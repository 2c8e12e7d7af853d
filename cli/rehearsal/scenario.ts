import { at, randomIndex, randomPermutation, range, type Group, type Random } from '#crypto-lib';
import {
  checkDefinition,
  describeFlaw,
  markable,
  mostMarks,
  UserError,
  type Blt,
  type Contest,
  type Definition,
  type Vote,
} from '#election';
import type { Voter } from '#office';

/** An election, and what each of its voters means to vote: one vote for each contest of the district. */
export interface Scenario {
  readonly definition: Definition;
  readonly voters: readonly Voter[];
  /** In the voters' order. Voters beyond them stay at home. */
  readonly intents: readonly (readonly Vote[])[];
}

export const BLT_METHODS = ['plurality', 'approval'] as const;

/** Numbered voters, dealt out to the districts in turn. A roll has at least one. */
export function inventVoters({ districts }: Definition, count: number): Voter[] {
  return range(Math.max(count, 1)).map((index) => ({
    id: String(index + 1),
    name: '',
    email: '',
    district: at(districts, index % districts.length).paper.district,
  }));
}

function randomVote(contest: Contest, random: Random): Vote {
  const ids = markable(contest);
  return {
    marks: randomPermutation(ids.length, random)
      .slice(0, randomIndex(mostMarks(contest) + 1, random))
      .map((index) => at(ids, index)),
  };
}

export function randomScenario(definition: Definition, count: number, random: Random): Scenario {
  const { districts } = definition;
  const intents = range(count).map((index) =>
    at(districts, index % districts.length).paper.contests.map((contest) => randomVote(contest, random)),
  );
  return { definition, voters: inventVoters(definition, count), intents };
}

export function bltScenario(group: Group, blt: Blt, method: (typeof BLT_METHODS)[number]): Scenario {
  const candidates = blt.candidates
    .map((name, index) => ({ id: String(index + 1), name }))
    .filter(({ id }) => !blt.withdrawn.includes(id));
  const title = blt.title || 'Rehearsal';
  const heading = { id: 'contest', title, seats: blt.seats, candidates };
  const contest: Contest =
    method === 'approval' ? { type: 'approval', ...heading } : { type: 'choice', ...heading, maximum: 1 };
  // A rehearsal sets its own hours.
  const hours = { timeZone: 'UTC', opens: '2000-01-01T00:00Z', closes: '2000-01-02T00:00Z' };
  const definition = checkDefinition(group, {
    version: 1,
    title,
    contact: 'This is a rehearsal.',
    ...hours,
    contests: [contest],
  });
  if (Array.isArray(definition)) {
    throw new UserError(
      `This contest cannot be put on a ballot: ${definition.map(describeFlaw).join('; ')}.`,
      'Mend the BLT file and run the command again.',
    );
  }
  const intents = blt.ballots.flatMap(({ line, weight, ranks }) => {
    if (ranks.some((rank) => rank.length > 1)) {
      throw new UserError(
        `The ballot in line ${line} has equal ranks, which an encrypted ballot cannot hold.`,
        'Remove that line, or put its candidates in order.',
      );
    }
    const marks = [...new Set(ranks.flat())]
      .filter((id) => !blt.withdrawn.includes(id))
      .slice(0, mostMarks(contest));
    return range(weight).map(() => [{ marks }]);
  });
  return { definition, voters: inventVoters(definition, intents.length), intents };
}
