export const DEEPEST = 32;
/** A body may have one value for this many bytes of its route's limit. */
export const BYTES_PER_VALUE = 16;

/** The place of the quote that ends the string which starts at `start`, or the text's end. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/** Why this text must not be given to a JSON parser, which takes time and memory for each value and level. */
export function bulkFault(text: string, mostValues: number): string | undefined {
  let [depth, values] = [0, 0];
  for (let place = 0; place < text.length; place++) {
    const character = text[place];
    if (character === '"') place = endOfString(text, place);
    else if (character === ']' || character === '}') depth--;
    else if (character === ',' || character === '[' || character === '{') {
      if (character !== ',' && ++depth > DEEPEST) return `The body is nested over ${DEEPEST} deep.`;
      if (++values > mostValues) return `The body has over ${mostValues} values.`;
    }
  }
  return undefined;
}
