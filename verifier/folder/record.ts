import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { concat, equalBytes } from '#crypto-lib';
import {
  ensure,
  filesOf,
  readEntry,
  readFile,
  RECORD_PATHS,
  UserError,
  writeDocument,
  type RecordSource,
} from '#election';
import { readLog } from '../reader.ts';
import { readIfThere, writeWhole } from './files.ts';

const PARTS = [RECORD_PATHS.log, RECORD_PATHS.checkpoint, 'files'];

async function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}

export async function folderRecord(folder: string): Promise<RecordSource> {
  const names = await namesIn(folder);
  if (!names.some((name) => PARTS.includes(name))) {
    const next = names.includes('record')
      ? `Did you mean ${join(folder, 'record')}?`
      : 'Give the folder that holds it, or a ballot box’s address.';
    throw new UserError(`${folder} is not the folder of a record: it has no ${RECORD_PATHS.log}.`, next);
  }
  return (path) => readIfThere(join(folder, path));
}

/** Copies a record into a new folder, or brings an earlier copy of it up to date. It does not verify it. */
export async function saveRecord(source: RecordSource, folder: string): Promise<void> {
  const links = await readLog(source);
  const log = concat(links.map(writeDocument));
  const checkpoint = await source(RECORD_PATHS.checkpoint);
  ensure(checkpoint, 'checkpoint', `${RECORD_PATHS.checkpoint} is missing`);
  const earlier = await readIfThere(join(folder, RECORD_PATHS.log));
  if (
    earlier
      ? !equalBytes(earlier, log.subarray(0, earlier.length))
      : (await namesIn(folder)).some((name) => !name.startsWith('files') && !name.endsWith('.partial'))
  ) {
    throw new UserError(
      `${folder} holds something other than an earlier part of this record, and was left as it is.`,
      'Give a new folder. If this one is a copy of the same election, keep it: the two copies show that the log was rewritten.',
    );
  }
  for (const hash of new Set(links.flatMap(({ entry }) => filesOf(readEntry(entry))))) {
    const path = RECORD_PATHS.file(hash);
    await writeWhole(join(folder, path), await readFile(() => source(path), hash));
  }
  await writeWhole(join(folder, RECORD_PATHS.log), log);
  await writeWhole(join(folder, RECORD_PATHS.checkpoint), checkpoint);
}
