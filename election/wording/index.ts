import type { Contest, Meaning } from '../contests/index.ts';
import type { Wording } from './en.ts';

export { en, type Wording } from './en.ts';

/** A candidate's name, or an answer's word. */
export function nameOf(words: Wording, contest: Contest, id: string): string {
  if (contest.type === 'referendum') return id === 'yes' ? words.answers.yes : words.answers.no;
  return contest.candidates.find((candidate) => candidate.id === id)?.name ?? id;
}

/** A check line in words, the same on the card and on the screen. */
export function describeLine(words: Wording, contest: Contest, meaning: Meaning): string {
  if (meaning.kind === 'mark') return nameOf(words, contest, meaning.id);
  return meaning.count === 0 ? words.lines.blank : words.lines.count(meaning.count);
}

export function describeMoment(instant: string, timeZone: string): string {
  const moment = new Intl.DateTimeFormat('en-GB', { dateStyle: 'full', timeStyle: 'short', timeZone }).format(
    new Date(instant),
  );
  return `${moment} (${timeZone})`;
}

/** In blocks of four, for comparing by eye. */
export function inBlocks(text: string): string {
  return text.replace(/.{4}(?=.)/g, '$& ');
}
