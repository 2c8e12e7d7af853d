import { at, chunks } from '#crypto-lib';
import { describeMoment, en, inBlocks } from '#election/wording';
import { markup, page, type Html } from '../html.ts';
import type { Letterhead, PrintedCard, PrintedLine } from './printed.ts';

/** What fits across a page. */
const MOST_COLUMNS = 8;
/** A grid is printed in blocks that are never split, so that no code is far from its headings. */
const MOST_ROWS = 12;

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
.grids { columns: 21rem; column-gap: 2rem; margin: 0.5em 0; }
.grids.wide { columns: 1; }
.grids table { width: 100%; margin-bottom: 0.5em; border-collapse: collapse; break-inside: avoid; }
.grids th, .grids td { padding: 0 0 0 0.6em; border-bottom: 1px solid #bbb; font-weight: normal; text-align: right; }
.grids th[scope=row] { padding: 0; text-align: left; }
.grids td { font-family: ui-monospace, monospace; font-weight: bold; }
article footer { margin-top: 1.2em; padding-top: 0.4em; border-top: 1px solid; font-size: 0.9em; }
@media print { body { margin: 0; max-width: none; } }
`;

function listMarkup(lines: readonly PrintedLine[]): Html {
  return markup`<dl>${lines.map(({ text, code }) => markup`<div><dt>${text}</dt><dd>${code}</dd></div>`)}</dl>`;
}

/** `lines` go row by row. */
function gridMarkup(lines: readonly PrintedLine[]): Html {
  const rows = chunks(lines, new Set(lines.map(({ column }) => column)).size);
  const places = [...at(rows, 0).keys()];
  const table = (own: readonly PrintedLine[][], columns: readonly number[]): Html => {
    const headings = columns.map(
      (column) => markup`<th scope="col">${at(at(own, 0), column).column ?? ''}</th>`,
    );
    const cells = (row: readonly PrintedLine[]): Html[] =>
      columns.map((column) => markup`<td>${at(row, column).code}</td>`);
    const body = own.map((row) => markup`<tr><th scope="row">${at(row, 0).row ?? ''}</th>${cells(row)}</tr>`);
    return markup`<table><thead><tr><td></td>${headings}</tr></thead><tbody>${body}</tbody></table>`;
  };
  const tables = chunks(places, MOST_COLUMNS).flatMap((columns) =>
    chunks(rows, MOST_ROWS).map((own) => table(own, columns)),
  );
  return markup`<div class="grids ${places.length > 2 ? 'wide' : ''}">${tables}</div>`;
}

/** A contest has at most one grid, with plain lines before and after it. */
function linesMarkup(lines: readonly PrintedLine[]): Html {
  const [start, end] = [lines.findIndex(({ row }) => row), lines.findLastIndex(({ row }) => row) + 1];
  if (start < 0) return listMarkup(lines);
  return markup`${listMarkup(lines.slice(0, start))}${gridMarkup(lines.slice(start, end))}${listMarkup(lines.slice(end))}`;
}

export function cardMarkup({ terms, fingerprint, address }: Letterhead, card: PrintedCard): Html {
  const words = en.card;
  const step = (number: number): Html =>
    markup`<h3><span class="step">${number}</span>${at(en.steps, number - 1)}</h3>`;
  const contests = card.contests.map(
    ({ title, howTo, lines }) =>
      markup`<section><h4>${title}</h4>${howTo ? markup`<p>${howTo}</p>` : ''}${linesMarkup(lines)}</section>`,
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
