import type { Bytes } from '#crypto-lib';
import { RECORD_PATHS, UserError, type RecordSource } from '#election';
import { Inflate } from 'fflate';
import { checkSize } from '../sizes.ts';
import { expect, readAt, readDirectory, startOf, type Member, type Sliceable } from './directory.ts';

const STORED = 0;
const DEFLATED = 8;
/** A record's numbers hardly compress. Only its ballot papers and result do, and they are small. */
const mostUnpacked = (size: number): number => 2 ** 25 + 8 * size;
/** DEFLATE expands at most 1,032 times, which bounds what one piece can give before its size is looked at. */
const PIECE = 2 ** 13;
const READ = 2 ** 20;

const quoted = (name: string): string => JSON.stringify(name.slice(0, 200));

/** Windows tools write `\`, and some others start with `./`. */
function pathOf({ name }: Member): string {
  const steps = name.split(/[/\\]/);
  const leaves = steps.includes('..') || /^([/\\]|[a-z]:)/i.test(name) || name.includes('\0');
  expect(!leaves, `has a path that leaves its folder: ${quoted(name)}`);
  return steps.filter((step) => step !== '.' && step !== '').join('/');
}

/** The record's parts by their paths, in whichever folder of the archive holds the log. */
async function readIndex(archive: Sliceable): Promise<(path: string) => Member | undefined> {
  const members = new Map<string, Member>();
  let unpacked = 0;
  for (const member of await readDirectory(archive)) {
    // Where names have no case, one file would replace the other.
    const path = pathOf(member).toLowerCase();
    if (/[/\\]$/.test(member.name)) continue;
    expect(!members.has(path), `has two files named ${quoted(member.name)}`);
    members.set(path, member);
    unpacked += member.size;
  }
  expect(unpacked <= mostUnpacked(archive.size), 'would unpack to far more than a record of its size');
  const [log, other] = [...members.keys()].filter((path) => `/${path}`.endsWith(`/${RECORD_PATHS.log}`));
  expect(log, `holds no record: it has no ${RECORD_PATHS.log}`);
  expect(!other, 'holds more than one record');
  const folder = log.slice(0, -RECORD_PATHS.log.length);
  return (path) => members.get(folder + path);
}

async function inflate(
  archive: Sliceable,
  start: number,
  { name, size, packedSize }: Member,
): Promise<Bytes> {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const inflater = new Inflate((piece) => {
    if (filled + piece.length <= size) bytes.set(piece, filled);
    filled += piece.length;
  });
  const push = (piece: Uint8Array, last: boolean): boolean => {
    try {
      inflater.push(piece, last);
      return true;
    } catch {
      return false;
    }
  };
  // DEFLATE adds a few bytes to a block at worst. More is padding, which the inflater would hoard.
  expect(packedSize <= size * 1.2 + 1024, `is damaged: ${quoted(name)} is longer packed than unpacked`);
  for (let done = 0; done < packedSize; done += READ) {
    const packed = (await readAt(archive, start + done, Math.min(READ, packedSize - done))).bytes;
    for (let at = 0; at < packed.length; at += PIECE) {
      const sound = push(packed.subarray(at, at + PIECE), done + at + PIECE >= packedSize);
      expect(sound, `is damaged: ${quoted(name)} cannot be unpacked`);
      expect(filled <= size, `unpacks ${quoted(name)} to more than it says`);
    }
  }
  expect(filled === size, `unpacks ${quoted(name)} to less than it says`);
  return bytes;
}

async function unpack(archive: Sliceable, member: Member): Promise<Bytes> {
  expect(!member.encrypted, 'is locked with a password');
  const start = await startOf(archive, member);
  if (member.method === DEFLATED) return inflate(archive, start, member);
  expect(member.method === STORED, 'is compressed with another method than Deflate');
  expect(member.size === member.packedSize, `gives ${quoted(member.name)} two sizes`);
  return (await readAt(archive, start, member.size)).bytes;
}

/**
 * The record in a ZIP archive, read one part at a time. A damaged or hostile archive fails the check `files`
 * when it is read. ZIP's own checksums are ignored, since the record's hashes cover every byte.
 */
export async function archiveRecord(archive: Sliceable): Promise<RecordSource> {
  if (archive.size < 2 || (await readAt(archive, 0, 2)).text(0, 2) !== 'PK')
    throw new UserError(
      'This file is not a ZIP archive.',
      'Give the record.zip from the election’s public page.',
    );
  let index: ReturnType<typeof readIndex> | undefined;
  return async (path) => {
    const member = (await (index ??= readIndex(archive)))(path);
    if (!member) return undefined;
    checkSize(path, member.size);
    return unpack(archive, member);
  };
}
