import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

const folder = resolve(process.env.URNWRIGHT_DATA ?? join(import.meta.dirname, '../../../shared/data'));

/** A path in the folder of other people's data, which only `make conformance` reads. */
export function sharedData(...parts) {
  const path = join(folder, ...parts);
  if (!existsSync(path)) throw new Error(`${path} is missing. Set URNWRIGHT_DATA to the conformance data.`);
  return path;
}
