import { readdir, readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { compareText, fileHash, type Body } from '#election';

type Hashes = Body<'charter'>['booth'];

export interface BoothFile {
  readonly path: string;
  readonly hash: string;
  readonly bytes: Buffer;
}

/** Every file in a built booth's folder, sorted by path. */
export async function readBoothFiles(folder: string): Promise<BoothFile[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const places = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const files = places.map(async (place) => {
    const bytes = await readFile(place);
    return { path: relative(folder, place).replaceAll(sep, '/'), hash: fileHash(bytes), bytes };
  });
  return (await Promise.all(files)).sort((a, b) => compareText(a.path, b.path));
}

/** As a charter names them. */
export function hashesOf(files: readonly BoothFile[]): Hashes {
  return files.map(({ path, hash }) => ({ path, hash }));
}

/** The paths that are changed, added or missing. */
export function differences(one: Readonly<Hashes>, other: Readonly<Hashes>): string[] {
  const beyond = (own: Readonly<Hashes>, rest: Readonly<Hashes>): string[] =>
    own
      .filter(({ path, hash }) => !rest.some((file) => file.path === path && file.hash === hash))
      .map(({ path }) => path);
  return [...new Set([...beyond(one, other), ...beyond(other, one)])].sort(compareText);
}
