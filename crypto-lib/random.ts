import { bitLength, bytesToInteger, type Bytes } from './bytes.ts';
import { at, range } from './lists.ts';

/** A source of secret random bytes. Every function that needs one takes it as an argument. */
export interface Random {
  bytes(length: number): Bytes;
}

/** The most that `getRandomValues` gives in one call. */
const PLATFORM_QUOTA = 65_536;

/** The operating system's generator. */
export const systemRandom: Random = {
  bytes(length) {
    const bytes = new Uint8Array(length);
    for (let offset = 0; offset < length; offset += PLATFORM_QUOTA) {
      crypto.getRandomValues(bytes.subarray(offset, offset + PLATFORM_QUOTA));
    }
    return bytes;
  },
};

/** Uniform below 2^bits. */
export function randomBits(bits: number, random: Random): bigint {
  return BigInt.asUintN(bits, bytesToInteger(random.bytes(Math.ceil(bits / 8))));
}

/** Uniform below `bound`, by rejection, so without bias. */
export function randomBelow(bound: bigint, random: Random): bigint {
  if (bound < 1n) throw new RangeError('A random integer needs a positive bound.');
  const bits = bitLength(bound - 1n);
  for (;;) {
    const candidate = randomBits(bits, random);
    if (candidate < bound) return candidate;
  }
}

export function randomIndex(bound: number, random: Random): number {
  return Number(randomBelow(BigInt(bound), random));
}

/** A uniform permutation of 0 to length - 1 (Fisher and Yates). */
export function randomPermutation(length: number, random: Random): number[] {
  const order = range(length);
  for (let last = length - 1; last > 0; last--) {
    const other = randomIndex(last + 1, random);
    [order[last], order[other]] = [at(order, other), at(order, last)];
  }
  return order;
}
