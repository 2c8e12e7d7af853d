import { readFile } from 'node:fs/promises';
import { describeFlaw, UserError, type Flaw } from '#election';
import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { decodeText } from './text.ts';

/** A JSON file that a person wrote. Comments and trailing commas are allowed. */
export interface TypedJson {
  readonly value: unknown;
  /** An error that lists each flaw with its line. */
  refusal(flaws: readonly Flaw[], guide: string): UserError;
}

/** A field that is given twice would silently lose one of its values. */
function repeatedField(node: Node): Node | undefined {
  const names =
    node.type === 'object' ? (node.children ?? []).flatMap((field) => field.children?.[0] ?? []) : [];
  const seen = new Set<unknown>();
  return (
    names.find(({ value }) => seen.size === seen.add(value).size) ??
    node.children?.map(repeatedField).find(Boolean)
  );
}

/** Text that is copied from a web page or a letter is indented with spaces that JSON does not know. */
function plainSpaces(text: string): string {
  return text.replace(
    /("(?:[^"\\\r\n]|\\.)*")|[\p{Zs}\u200b\ufeff]/gu,
    (_, quoted?: string) => quoted ?? ' ',
  );
}

export async function readTypedJson(path: string): Promise<TypedJson> {
  return parseTypedJson(await readFile(path), path);
}

/** `path` is for messages. */
export function parseTypedJson(bytes: Uint8Array, path: string): TypedJson {
  const text = plainSpaces(decodeText(bytes, path).text.normalize('NFC'));
  const lineAt = (offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error ?? !root) {
    const cause = error
      ? printParseErrorCode(error.error)
          .replace(/(?<=.)[A-Z]/g, ' $&')
          .toLowerCase()
      : 'it is empty';
    throw new UserError(
      `${path}, line ${lineAt(error?.offset ?? 0)}: this is not JSON (${cause}).`,
      'Look there for a missing comma or bracket, and use straight "double quotes" around all text.',
    );
  }
  const repeated = repeatedField(root);
  if (repeated)
    throw new UserError(
      `${path}, line ${lineAt(repeated.offset)}: the field "${String(repeated.value)}" is given twice.`,
      'Remove one of them.',
    );
  /** The line of the value at a JSON pointer, or of the nearest one around it. */
  const lineOf = (pointer: string): number => {
    const steps = pointer
      .split('/')
      .slice(1)
      .map((step) => (/^\d+$/.test(step) ? Number(step) : step.replaceAll('~1', '/')));
    const node = findNodeAtLocation(root, steps);
    return node ? lineAt(node.offset) : lineOf(pointer.slice(0, pointer.lastIndexOf('/')));
  };
  const refusal = (flaws: readonly Flaw[], guide: string): UserError =>
    new UserError(
      [
        `${path} cannot be used as it is:`,
        ...flaws.map((flaw) => `  line ${lineOf(flaw.path)}: ${describeFlaw(flaw)}`),
      ].join('\n'),
      `Mend it and try again. ${guide} describes every field.`,
    );
  // The parser's objects have no prototype.
  return { value: structuredClone(getNodeValue(root)), refusal };
}
