import type { Group } from '#crypto-lib';
import { checkDefinition, describeFlaw, UserError, type Definition } from '#election';
import { readTypedJson } from './typed-json.ts';

export async function readDefinition(path: string, group: Group): Promise<Definition> {
  const file = await readTypedJson(path);
  const checked = checkDefinition(group, file.value);
  if (!Array.isArray(checked)) return checked;
  const lines = checked.map((flaw) => `  line ${file.lineOf(flaw.path)}: ${describeFlaw(flaw)}`);
  throw new UserError(
    [`${path} is not a sound definition of an election:`, ...lines].join('\n'),
    'Mend it and run the command again. docs/definition.md describes every field.',
  );
}
