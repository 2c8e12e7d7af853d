import { at } from '#crypto-lib';
import { addCodes, cardLines, formatKey, type Contest, type Layout, type Terms } from '#election';
import { describeLine, en, gridPlace } from '#election/wording';
import type { Card } from './issue.ts';

/** One with a row and a column is printed in a grid. */
export interface PrintedLine {
  readonly text: string;
  readonly code: string;
  readonly row?: string;
  readonly column?: string;
}

/** A card as its voter reads it. */
export interface PrintedCard {
  readonly voter: { readonly id: string; readonly name: string };
  readonly district: string;
  readonly startKey: string;
  readonly confirmationCode: string;
  readonly finalizationCode: string;
  readonly contests: readonly {
    readonly id: string;
    readonly title: string;
    readonly howTo?: string;
    readonly lines: readonly PrintedLine[];
  }[];
}

/** What is the same on every card. */
export interface Letterhead {
  readonly terms: Terms;
  readonly fingerprint: string;
  readonly address: string;
}

/** For the contests whose lines need more words than the card's general ones. */
function howTo(contest: Contest): string | undefined {
  const needed =
    contest.type === 'ranked' ||
    (contest.type === 'list' && !contest.closed) ||
    (contest.type === 'referendum' && contest.questions !== undefined);
  return needed ? en.card.howTo[contest.type] : undefined;
}

/** Gives a function that prints one district's cards. The words are the same on each, and are found once. */
export function cardPrinter(layout: Layout): (card: Card) => PrintedCard {
  const contests = cardLines(layout).map((lines, index) => {
    const contest = at(layout.paper.contests, index);

    const worded = lines.map(({ meaning, options }) => ({
      options,
      text: describeLine(en, contest, meaning),
      ...gridPlace(en, contest, meaning),
    }));
    return { id: contest.id, title: contest.title, howTo: howTo(contest), lines: worded };
  });
  return (card) => ({
    voter: { id: card.voter.id, name: card.voter.name },
    district: card.district,
    startKey: formatKey('start', card.startKey),
    confirmationCode: formatKey('confirmation', card.confirmationCode),
    finalizationCode: card.finalizationCode,
    contests: contests.map((contest) => ({
      ...contest,
      lines: contest.lines.map(({ options, ...words }) => ({
        ...words,
        code: addCodes(options.map((option) => at(card.codes, option))),
      })),
    })),
  });
}
