import { defineTask } from '#crypto-lib';
import { openTables } from '../card/delivery.ts';
import { checkAnnex, checkBallot, checkConfirmedBallot, findBadBallot, isSoundCard } from './checks.ts';
import type { Parameters, RollCard } from './format.ts';

export const checkBallotTask = defineTask('check-ballot', checkBallot);
export const checkAnnexTask = defineTask('check-annex', checkAnnex);
export const checkConfirmedBallotTask = defineTask('check-confirmed-ballot', checkConfirmedBallot);
export const findBadBallotTask = defineTask('find-bad-ballot', findBadBallot);

/** Gives the first card whose keys do not read. */
export const findBadCardTask = defineTask(
  'find-bad-card',
  async (group, input: { parameters: Parameters; cards: readonly RollCard[] }) => {
    for (const card of input.cards) if (!(await isSoundCard(group, input.parameters, card))) return card.card;
    return undefined;
  },
);

export const openTablesTask = defineTask('open-tables', openTables);

export const ELECTION_TASKS = [
  openTablesTask,
  checkBallotTask,
  checkAnnexTask,
  checkConfirmedBallotTask,
  findBadBallotTask,
  findBadCardTask,
] as const;
