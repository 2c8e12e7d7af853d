import type { Bytes } from './bytes.ts';

/** Verificatum's byte tree: a leaf of bytes, or a node of trees. Every hash input is one. */
export type ByteTree = Uint8Array | readonly ByteTree[];

const NODE = 0;
const LEAF = 1;
/** A tag byte, then a 32-bit big-endian count of children or bytes. */
const HEADER = 5;
/** No format of ours or Verificatum's nests this deep. */
const MAXIMUM_DEPTH = 8;

function encodedLength(tree: ByteTree): number {
  if (tree instanceof Uint8Array) return HEADER + tree.length;
  return tree.reduce<number>((length, child) => length + encodedLength(child), HEADER);
}

export function encodeByteTree(tree: ByteTree): Bytes {
  const bytes = new Uint8Array(encodedLength(tree));
  const view = new DataView(bytes.buffer);
  let offset = 0;
  const write = (part: ByteTree): void => {
    view.setUint8(offset, part instanceof Uint8Array ? LEAF : NODE);
    view.setUint32(offset + 1, part.length);
    offset += HEADER;
    if (part instanceof Uint8Array) {
      bytes.set(part, offset);
      offset += part.length;
    } else part.forEach(write);
  };
  write(tree);
  return bytes;
}

/** A tree's encoding in consecutive pieces, so that a long one need not be copied to be hashed. */
export type EncodedTree = readonly Uint8Array[];

/** A node of `count` children, whose encodings the pieces hold. */
export function encodedNode(count: number, pieces: readonly Uint8Array[]): EncodedTree {
  const header = new Uint8Array(HEADER).fill(NODE);
  new DataView(header.buffer).setUint32(1, count);
  return [header, ...pieces];
}

/** Bytes from outside that are not what their format prescribes. The message says where. */
export class MalformedError extends Error {}

/** The inverse of `encodeByteTree`; throws `MalformedError`. Leaves are views into `bytes`. */
export function decodeByteTree(bytes: Uint8Array): ByteTree {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let offset = 0;
  const read = (depth: number): ByteTree => {
    const start = offset;
    if (depth > MAXIMUM_DEPTH) throw new MalformedError(`nested too deeply at byte ${start}`);
    if (start + HEADER > bytes.length) throw new MalformedError(`cut short at byte ${start}`);
    const tag = view.getUint8(start);
    const count = view.getUint32(start + 1);
    offset += HEADER;
    if (tag !== LEAF && tag !== NODE) throw new MalformedError(`unknown tag at byte ${start}`);
    if (count * (tag === LEAF ? 1 : HEADER) > bytes.length - offset) {
      throw new MalformedError(`the length at byte ${start} runs past the end`);
    }
    if (tag === NODE) return Array.from({ length: count }, () => read(depth + 1));
    offset += count;
    return bytes.subarray(offset - count, offset);
  };
  const tree = read(0);
  if (offset !== bytes.length) throw new MalformedError(`surplus data from byte ${offset}`);
  return tree;
}
