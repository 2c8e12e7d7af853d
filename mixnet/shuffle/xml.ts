import { MalformedError } from '#crypto-lib';

export interface XmlElement {
  readonly name: string;
  text: string;
  readonly children: XmlElement[];
}

/** A comment, the XML declaration, an opening tag, a closing tag, an empty element, or text. */
const TOKEN =
  /<!--[^]*?-->|<\?xml\s[^>]*>|<(?<open>\w+)\s*>|<\/(?<close>\w+)\s*>|<(?<empty>\w+)\s*\/>|(?<text>[^<]+)/y;

/**
 * The top-level elements of the plain XML that Verificatum writes. Attributes, CDATA and document types
 * throw `MalformedError`, and references stay as they are written.
 */
export function readXml(path: string, source: string): XmlElement[] {
  const document: XmlElement = { name: '', text: '', children: [] };
  const ancestors: XmlElement[] = [];
  const malformed = (cause: string, offset: number): MalformedError =>
    new MalformedError(`${path}: ${cause} on line ${source.slice(0, offset).split('\n').length}`);
  let current = document;
  for (let offset = 0; offset < source.length; offset = TOKEN.lastIndex) {
    TOKEN.lastIndex = offset;
    const token = TOKEN.exec(source)?.groups;
    if (!token) throw malformed('unreadable markup', offset);
    current.text += token.text ?? '';
    const name = token.open ?? token.empty;
    if (name !== undefined) {
      const element = { name, text: '', children: [] };
      current.children.push(element);
      if (token.open !== undefined) {
        ancestors.push(current);
        current = element;
      }
    } else if (token.close !== undefined) {
      const parent = ancestors.pop();
      if (!parent || token.close !== current.name) throw malformed('a closing tag does not match', offset);
      current = parent;
    }
  }
  if (current !== document) throw malformed('cut short', source.length);
  if (document.text.trim() !== '') throw new MalformedError(`${path}: has text outside its elements`);
  return document.children;
}
