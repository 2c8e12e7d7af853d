import { at } from '#crypto-lib';
import { addCodes, cardLines, formatKey, type Layout, type Terms } from '#election';
import { describeLine, describeMoment, en, inBlocks } from '#election/wording';
import { markup, page, type Html } from '../html.ts';
import type { Card } from './issue.ts';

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
    readonly lines: readonly { readonly text: string; readonly code: string }[];
  }[];
}

/** What is the same on every card. */
export interface Letterhead {
  readonly terms: Terms;
  readonly fingerprint: string;
  readonly address: string;
}

export function printedCard(card: Card, layout: Layout): PrintedCard {
  const contests = cardLines(layout).map((lines, index) => {
    const contest = at(layout.paper.contests, index);
    const printed = lines.map(({ meaning, options }) => ({
      text: describeLine(en, contest, meaning),
      code: addCodes(options.map((option) => at(card.codes, option))),
    }));
    return { id: contest.id, title: contest.title, lines: printed };
  });
  return {
    voter: { id: card.voter.id, name: card.voter.name },
    district: card.district,
    startKey: formatKey('start', card.startKey),
    confirmationCode: formatKey('confirmation', card.confirmationCode),
    finalizationCode: card.finalizationCode,
    contests,
  };
}

export const CARD_STYLE = `
body { font: 11pt/1.4 system-ui, sans-serif; color: #111; background: #fff; max-width: 46rem; margin: 1.5rem auto; padding: 0 1rem; }
article { break-after: page; margin-bottom: 3rem; }
article > header { border-bottom: 3px solid #111; }
article h2 { font-size: 1.5em; margin: 0; }
article h3 { font-size: 1.15em; margin: 1.1em 0 0.2em; break-after: avoid; }
article h4 { margin: 0.7em 0 0.2em; break-after: avoid; }
article p { margin: 0.3em 0; }
.step { display: inline-block; width: 1.5em; margin-right: 0.4em; border: 2px solid; border-radius: 50%; line-height: 1.5em; text-align: center; }
.key, dd { font-family: ui-monospace, monospace; font-weight: bold; }
.key { display: inline-block; padding: 0.25em 0.6em; border: 1px solid; font-size: 1.25em; }
dl { columns: 17rem; column-gap: 2rem; margin: 0; }
dl div { display: flex; justify-content: space-between; gap: 1em; border-bottom: 1px solid #bbb; break-inside: avoid; }
dd { margin: 0; }
article footer { margin-top: 1.2em; padding-top: 0.4em; border-top: 1px solid; font-size: 0.9em; }
@media print { body { margin: 0; max-width: none; } }
`;

export function cardMarkup({ terms, fingerprint, address }: Letterhead, card: PrintedCard): Html {
  const words = en.card;
  const step = (number: number): Html =>
    markup`<h3><span class="step">${number}</span>${at(en.steps, number - 1)}</h3>`;
  const contests = card.contests.map(
    ({ title, lines }) =>
      markup`<section><h4>${title}</h4><dl>${lines.map(({ text, code }) => markup`<div><dt>${text}</dt><dd>${code}</dd></div>`)}</dl></section>`,
  );
  return markup`<article>
<header><h2>${terms.title}</h2><p>${words.owner(card.voter.name, card.voter.id)}</p></header>
<p>${words.hours(describeMoment(terms.opens, terms.timeZone), describeMoment(terms.closes, terms.timeZone))}</p>
${step(1)}<p>${words.start} <a href="${address}" target="_blank" rel="noreferrer">${address}</a></p><p class="key">${card.startKey}</p>
${step(2)}<p>${words.choose}</p>
${step(3)}<p>${words.check}</p>${contests}
${step(4)}<p><strong>${words.confirmWarning}</strong> ${words.confirm}</p><p class="key">${card.confirmationCode}</p>
${step(5)}<p>${words.finish}</p><p class="key">${inBlocks(card.finalizationCode)}</p>
<footer><p>${words.care} ${en.contact(terms.contact)}</p><p>${en.fingerprint} ${inBlocks(fingerprint)}</p></footer>
</article>`;
}

/** One page to print, with a page break after each card. */
export function cardsPage(letterhead: Letterhead, cards: readonly PrintedCard[]): string {
  return page(
    letterhead.terms.title,
    CARD_STYLE,
    markup`${cards.map((card) => cardMarkup(letterhead, card))}`,
  );
}
