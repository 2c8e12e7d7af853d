import type { Group } from '#crypto-lib';
import { checkDefinition, type Definition } from '#election';
import { readTypedJson } from './typed-json.ts';

export async function readDefinition(path: string, group: Group): Promise<Definition> {
  const file = await readTypedJson(path);
  const draft = Object(file.value) as Record<string, unknown>;
  for (const field of ['opens', 'closes']) {
    // People write a space for the T, and an offset without its colon.
    const written = draft[field];
    if (typeof written === 'string')
      draft[field] = written.replace(/^(.{10}) /, '$1T').replace(/ ?([+-]\d\d):?(\d\d)$/, '$1:$2');
  }
  const checked = checkDefinition(group, file.value);
  if (Array.isArray(checked)) throw file.refusal(checked, 'docs/definition.md');
  return checked;
}
