import { chooseLanguage, en, wordingFor, type Wording } from '#election/wording';
import { shallowReactive } from 'vue';

/** The booth's words, in the language that it speaks now. */
export const words = shallowReactive<Wording>({ ...en });

let wish: string | undefined;

/** Speaks the language that was asked for last, else one of the browser's, as far as it is offered. */
export function speak(offered: readonly string[], asked = wish): void {
  wish = asked;
  Object.assign(words, wordingFor(chooseLanguage(offered, [wish, ...navigator.languages])));
  document.documentElement.lang = words.language;
}
