import { bitLength, integerToBytes } from '../bytes.ts';
import { checkExponent } from './operands.ts';

/** An exponent whose bits can be read in place; shifting a `bigint` would copy it each time. */
export class Exponent {
  readonly bits: number;
  readonly #bytes: Uint8Array;

  constructor(value: bigint) {
    checkExponent(value);
    this.bits = bitLength(value);
    this.#bytes = integerToBytes(value, Math.ceil(this.bits / 8)).reverse();
  }

  /** Position 0 is the lowest. Bits above the highest are 0. */
  bit(position: number): number {
    return position < this.bits ? ((this.#bytes[position >> 3] ?? 0) >> (position & 7)) & 1 : 0;
  }

  /** The number that `count` bits spell, taken upwards from `position` at intervals of `spacing`. */
  digit(position: number, count: number, spacing = 1): number {
    let digit = 0;
    for (let index = 0; index < count; index++) digit |= this.bit(position + index * spacing) << index;
    return digit;
  }
}

export interface Term {
  readonly base: bigint;
  readonly exponent: Exponent;
}

export function longestExponent(terms: readonly Term[]): number {
  return terms.reduce((most, { exponent }) => Math.max(most, exponent.bits), 0);
}
