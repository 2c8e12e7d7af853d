import { hkdf } from '@noble/hashes/hkdf.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 as nobleSha256 } from '@noble/hashes/sha2.js';
import { encodeByteTree, type ByteTree } from './byte-tree.ts';
import { integerToBytes, toHex, utf8, type Bytes } from './bytes.ts';
import { nodeCrypto } from './platform.ts';

/** Text becomes a leaf of UTF-8, an integer a leaf of as few big-endian bytes as hold it, a list a node. */
export type Hashable = Uint8Array | string | number | bigint | readonly Hashable[];

function toByteTree(value: Hashable): ByteTree {
  if (value instanceof Uint8Array) return value;
  if (typeof value === 'string') return utf8(value);
  if (typeof value === 'number' || typeof value === 'bigint') return integerToBytes(BigInt(value));
  return value.map(toByteTree);
}

function labelled(label: string, values: readonly Hashable[]): Bytes {
  return encodeByteTree(toByteTree([`urnwright/1/${label}`, ...values]));
}

/** From about this length, Node's SHA-256 repays the cost of calling it. */
const LONG_INPUT = 120;

export function sha256(bytes: Uint8Array): Bytes {
  if (!nodeCrypto || bytes.length < LONG_INPUT) return nobleSha256(bytes);
  return new Uint8Array(nodeCrypto.createHash('sha256').update(bytes).digest());
}

/** Of the pieces joined, which may be hundreds of megabytes, without copying them. */
export function sha256OfPieces(pieces: readonly Uint8Array[]): Bytes {
  const state = nodeCrypto?.createHash('sha256') ?? nobleSha256.create();
  for (const piece of pieces) state.update(piece);
  return new Uint8Array(state.digest());
}

/** `H(label, ...)`. Each label has one use, with one layout of values. */
export function hash(label: string, ...values: readonly Hashable[]): Bytes {
  return sha256(labelled(label, values));
}

/** `H(label, ...)` as 64 lower-case hexadecimal digits, the form in which hashes name things. */
export function digest(label: string, ...values: readonly Hashable[]): string {
  return toHex(hash(label, ...values));
}

/** `MAC(key, label, ...)`: HMAC-SHA-256. */
export function mac(key: Uint8Array, label: string, ...values: readonly Hashable[]): Bytes {
  return hmac(nobleSha256, key, labelled(label, values));
}

/** `KDF(secret, length, label, ...)`: HKDF-SHA-256 without a salt. */
export function kdf(
  secret: Uint8Array,
  length: number,
  label: string,
  ...values: readonly Hashable[]
): Bytes {
  return hkdf(nobleSha256, secret, undefined, labelled(label, values), length);
}

/** PBKDF2-HMAC-SHA-256 of the password's UTF-8, 32 bytes, by the platform. */
export async function pbkdf2(password: string, salt: Bytes, rounds: number): Promise<Bytes> {
  const key = await crypto.subtle.importKey('raw', utf8(password), 'PBKDF2', false, ['deriveBits']);
  const parameters = { name: 'PBKDF2', hash: 'SHA-256', salt, iterations: rounds };
  return new Uint8Array(await crypto.subtle.deriveBits(parameters, key, 256));
}
