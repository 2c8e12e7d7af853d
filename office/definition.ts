import type { Group } from '#crypto-lib';
import { checkDefinition, type Definition } from '#election';
import { readTypedJson } from './typed-json.ts';

export async function readDefinition(path: string, group: Group): Promise<Definition> {
  const file = await readTypedJson(path);
  const checked = checkDefinition(group, file.value);
  if (Array.isArray(checked)) throw file.refusal(checked, 'docs/definition.md');
  return checked;
}
