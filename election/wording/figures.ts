import { en, type Wording } from './languages/en.ts';

export function describeMoment(instant: string, timeZone: string, words: Wording = en): string {
  const format = new Intl.DateTimeFormat(words.locale, { dateStyle: 'full', timeStyle: 'short', timeZone });
  return `${format.format(new Date(instant))} (${timeZone})`;
}

/** In blocks of four, for comparing by eye. */
export function inBlocks(text: string): string {
  return text.replace(/.{4}(?=.)/g, '$& ');
}
