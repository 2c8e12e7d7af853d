/** So many names get a search field. */
export const SEARCH_FROM = 12;

/** Letters that no accent's removal makes plain. */
const SPELLINGS: Partial<Record<string, string>> = {
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ı: 'i',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  '’': "'",
};

const plain = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/./gu, (letter) => SPELLINGS[letter] ?? letter);

/** Those whose names hold each word that is sought, whatever the case and the accents. */
export function matching<Named extends { readonly name: string }>(
  all: readonly Named[],
  sought: string,
): readonly Named[] {
  if (sought === '') return all;
  const parts = plain(sought).split(/\s+/);
  return all.filter(({ name }) => parts.every((part) => plain(name).includes(part)));
}
