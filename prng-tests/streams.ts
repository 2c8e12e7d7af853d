import { createHash } from 'node:crypto';
import { range, type Random } from '#crypto-lib';
import { EntropyPool, ESTIMATED_BITS } from '#crypto-lib/fortuna';

export const WORD_BYTES = 4;

/** Fortuna changes its key after each request, so the size of requests is part of what a seed repeats. */
export const REQUEST_BYTES = 4000;

/** A dataset: so many instances of so many words each, one after another or word by word in turn. */
export interface Layout {
  readonly instances: number;
  readonly words: number;
  readonly interleave: boolean;
}

/** Gives an instance of a generator by its number, from 0. */
export type Instances = (index: number) => Random;

/** 32 bytes that depend on a seed and on what they are for. */
export function deriveSeed(seed: string, ...purpose: readonly (string | number)[]): Buffer {
  return createHash('sha256')
    .update(JSON.stringify([seed, ...purpose]))
    .digest();
}

/** The booth's generator, with `entropy` in place of what the browser's generator gives it. */
export function fortuna(entropy: Uint8Array): Random {
  const pool = new EntropyPool(() => 0);
  pool.add('getRandomValues', entropy, ESTIMATED_BITS.getRandomValues);
  return pool;
}

export const seededInstances =
  (seed: string): Instances =>
  (index) =>
    fortuna(deriveSeed(seed, index));

/** Takes a word from each of several parts of one length in turn. */
export function interleaveWords(parts: readonly Uint8Array[]): Uint8Array {
  const woven = new Uint32Array(parts.reduce((sum, part) => sum + part.length, 0) / WORD_BYTES);
  parts.forEach((part, column) => {
    const words = new Uint32Array(part.buffer, part.byteOffset, part.length / WORD_BYTES);
    for (let row = 0; row < words.length; row++) woven[row * parts.length + column] = words[row] ?? 0;
  });
  return new Uint8Array(woven.buffer);
}

/** So that a reader is not woken for every request. */
const REQUESTS_PER_CHUNK = 64;

function* output(random: Random, length: number, requestsPerChunk: number): Generator<Uint8Array> {
  for (let left = length; left > 0;) {
    const chunk = new Uint8Array(Math.min(left, requestsPerChunk * REQUEST_BYTES));
    for (let offset = 0; offset < chunk.length; offset += REQUEST_BYTES)
      chunk.set(random.bytes(REQUEST_BYTES).subarray(0, chunk.length - offset), offset);
    left -= chunk.length;
    yield chunk;
  }
}

/** The dataset of the instances from `first` on. With `words` of Infinity it has no end. */
export function* dataset(instances: Instances, layout: Layout, first = 0): Generator<Uint8Array> {
  const length = layout.words * WORD_BYTES;
  const numbers = range(layout.instances).map((index) => first + index);
  if (!layout.interleave) {
    for (const number of numbers) yield* output(instances(number), length, REQUESTS_PER_CHUNK);
    return;
  }
  const outputs = numbers.map((number) => output(instances(number), length, 1));
  for (let done = 0; done < length; done += REQUEST_BYTES)
    yield interleaveWords(outputs.map((each) => each.next().value as Uint8Array));
}

/** One dataset after another without end, each of new instances. */
export function* datasets(instances: Instances, layout: Layout, first = 0): Generator<Uint8Array> {
  for (; ; first += layout.instances) yield* dataset(instances, layout, first);
}

export async function* firstBytes(
  length: number,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  let left = length;
  for await (const chunk of chunks) {
    yield chunk.subarray(0, left);
    if ((left -= chunk.length) <= 0) return;
  }
}
