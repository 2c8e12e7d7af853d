/** The only file that imports sjcl, which its authors have deprecated. It takes AES and SHA-256 alone. */
import sjcl from 'sjcl';
import type { Bytes } from '../bytes.ts';

export const BLOCK_LENGTH = 16;

type Block = [number, number, number, number];

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** sjcl's bit array: big-endian 32-bit words, of which the last may be partial. */
function toWords(bytes: Uint8Array): sjcl.BitArray {
  const padded = new Uint8Array(4 * Math.ceil(bytes.length / 4));
  padded.set(bytes);
  const view = viewOf(padded);
  const words = [];
  for (let offset = 0; offset < padded.length; offset += 4) words.push(view.getInt32(offset));
  return sjcl.bitArray.clamp(words, 8 * bytes.length);
}

function fromWords(words: sjcl.BitArray): Bytes {
  const bytes = new Uint8Array(4 * words.length);
  const view = viewOf(bytes);
  words.forEach((word, index) => view.setInt32(4 * index, word));
  return bytes;
}

/** SHA-256 of SHA-256, Fortuna's hash, over input that arrives in parts. */
export class DoubleSha256 {
  readonly #inner = new sjcl.hash.sha256();

  update(bytes: Uint8Array): this {
    this.#inner.update(toWords(bytes));
    return this;
  }

  /** Also starts afresh. */
  digest(): Bytes {
    return fromWords(sjcl.hash.sha256.hash(this.#inner.finalize()));
  }
}

/** Reads the counter as a block, then adds 1 to it as a little-endian integer. */
function takeBlock(counter: DataView): Block {
  const block: Block = [counter.getInt32(0), counter.getInt32(4), counter.getInt32(8), counter.getInt32(12)];
  for (let offset = 0; offset < BLOCK_LENGTH; offset += 4) {
    const sum = (counter.getInt32(offset, true) + 1) | 0;
    counter.setInt32(offset, sum, true);
    if (sum !== 0) break;
  }
  return block;
}

/** Adds 1 to a counter of 16 little-endian bytes. */
export function increment(counter: Uint8Array): void {
  takeBlock(viewOf(counter));
}

/**
 * Overwrites each target in turn with AES of the counter, which advances in place, block by block.
 * What is left of a target's last block is dropped. A target may be the key itself.
 */
export function fillByCounterMode(
  key: Uint8Array,
  counter: Uint8Array,
  targets: readonly Uint8Array[],
): void {
  const cipher = new sjcl.cipher.aes(toWords(key));
  const counterView = viewOf(counter);
  for (const target of targets) {
    const view = viewOf(target);
    const rest = target.length % BLOCK_LENGTH;
    const whole = target.length - rest;
    for (let offset = 0; offset < whole; offset += BLOCK_LENGTH) {
      const block = cipher.encrypt(takeBlock(counterView)) as Block;
      view.setInt32(offset, block[0]);
      view.setInt32(offset + 4, block[1]);
      view.setInt32(offset + 8, block[2]);
      view.setInt32(offset + 12, block[3]);
    }
    if (rest > 0) target.set(fromWords(cipher.encrypt(takeBlock(counterView))).subarray(0, rest), whole);
  }
}
