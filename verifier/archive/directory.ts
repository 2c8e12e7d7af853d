// The ZIP format, from PKWARE's APPNOTE 6.3.10, sections 4.3 and 4.5.3.
import { ensure } from '#election';

/** What a `Blob` offers for random access. */
export interface Sliceable {
  readonly size: number;
  slice(start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> };
}

export interface Member {
  /** As the archive spells it. */
  readonly name: string;
  readonly encrypted: boolean;
  readonly method: number;
  readonly packedSize: number;
  readonly size: number;
  /** Of its own header. */
  readonly offset: number;
}

const END = { mark: 0x06054b50, length: 22 };
const LOCATOR = { mark: 0x07064b50, length: 20 };
const END_64 = { mark: 0x06064b50, length: 56 };
const LISTED = { mark: 0x02014b50, length: 46 };
const HEADER = { mark: 0x04034b50, length: 30 };
const LONGEST_COMMENT = 0xffff;
const SEE_ZIP_64 = 0xffffffff;
/** About half a million names. */
const DIRECTORY_LIMIT = 2 ** 26;

export function expect(holds: unknown, fault: string): asserts holds {
  ensure(holds, 'files', `the archive ${fault}`);
}

/** Little-endian fields. */
class Fields {
  readonly bytes: Uint8Array<ArrayBuffer>;

  constructor(bytes: Uint8Array<ArrayBuffer>) {
    this.bytes = bytes;
  }

  part(start: number, length: number): Fields {
    expect(start + length <= this.bytes.length, 'is damaged: a field runs past its end');
    return new Fields(this.bytes.subarray(start, start + length));
  }

  /** Above 2^53 it is inexact, and too large for anything. */
  number(start: number, length: 2 | 4 | 8): number {
    return this.part(start, length).bytes.reduceRight((value, byte) => value * 256 + byte, 0);
  }

  text(start: number, length: number): string {
    return new TextDecoder().decode(this.part(start, length).bytes);
  }
}

export async function readAt(archive: Sliceable, start: number, length: number): Promise<Fields> {
  expect(start + length <= archive.size, 'is cut short, or names a place beyond its end');
  return new Fields(new Uint8Array(await archive.slice(start, start + length).arrayBuffer()));
}

async function findDirectory(archive: Sliceable): Promise<{ count: number; size: number; start: number }> {
  const length = Math.min(archive.size, LOCATOR.length + END.length + LONGEST_COMMENT);
  const tail = await readAt(archive, archive.size - length, length);
  const isEnd = (at: number): boolean =>
    tail.number(at, 4) === END.mark && at + END.length + tail.number(at + 20, 2) === length;
  let end = length - END.length;
  while (end >= 0 && !isEnd(end)) end--;
  expect(end >= 0, 'is cut short: its list of files is missing');
  if (end < LOCATOR.length || tail.number(end - LOCATOR.length, 4) !== LOCATOR.mark)
    return {
      count: tail.number(end + 10, 2),
      size: tail.number(end + 12, 4),
      start: tail.number(end + 16, 4),
    };
  const wide = await readAt(archive, tail.number(end - LOCATOR.length + 8, 8), END_64.length);
  expect(wide.number(0, 4) === END_64.mark, 'is damaged: its list of files is not where it says');
  return { count: wide.number(32, 8), size: wide.number(40, 8), start: wide.number(48, 8) };
}

/** Reads a 32-bit field, or in its place the next value of the ZIP64 field among these extra ones. */
function widening(extra: Fields): (value: number) => number {
  let next: number | undefined;
  return (value) => {
    if (value !== SEE_ZIP_64) return value;
    if (next === undefined) {
      let at = 0;
      while (extra.number(at, 2) !== 1) at += 4 + extra.number(at + 2, 2);
      next = at + 4;
    }
    next += 8;
    return extra.number(next - 8, 8);
  };
}

/** What the archive says that it holds. Throws `CheckFailure`. */
export async function readDirectory(archive: Sliceable): Promise<Member[]> {
  const { count, size, start } = await findDirectory(archive);
  expect(size <= DIRECTORY_LIMIT, 'lists more files than a record has');
  const directory = await readAt(archive, start, size);
  const members: Member[] = [];
  for (let at = 0; at < size;) {
    const listed = directory.part(at, LISTED.length);
    expect(listed.number(0, 4) === LISTED.mark, 'is damaged: its list of files cannot be read');
    const [nameLength, extraLength] = [listed.number(28, 2), listed.number(30, 2)];
    const wide = widening(directory.part(at + LISTED.length + nameLength, extraLength));
    members.push({
      name: directory.text(at + LISTED.length, nameLength),
      encrypted: listed.number(8, 2) % 2 === 1,
      method: listed.number(10, 2),
      // In the order of the ZIP64 field.
      size: wide(listed.number(24, 4)),
      packedSize: wide(listed.number(20, 4)),
      offset: wide(listed.number(42, 4)),
    });
    at += LISTED.length + nameLength + extraLength + listed.number(32, 2);
  }
  // Some tools let the count wrap around.
  expect(members.length % 2 ** 16 === count % 2 ** 16, 'is damaged: it miscounts its files');
  return members;
}

/** Where a member's bytes begin. */
export async function startOf(archive: Sliceable, { name, offset }: Member): Promise<number> {
  const header = await readAt(archive, offset, HEADER.length);
  expect(header.number(0, 4) === HEADER.mark, 'is damaged: a file is not where its list says');
  const nameLength = header.number(26, 2);
  const own = (await readAt(archive, offset + HEADER.length, nameLength)).text(0, nameLength);
  // Otherwise a tool that unpacks it from the start would see other files than we do.
  expect(own === name, 'gives one file two names');
  return offset + HEADER.length + nameLength + header.number(28, 2);
}
