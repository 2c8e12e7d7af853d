import { at, range } from '../lists.ts';
import { Accumulator } from './accumulator.ts';
import { cheapest } from './cheapest.ts';
import { longestExponent, type Term } from './exponent.ts';
import type { Register } from './machine.ts';
import { REGISTER_BUDGET, type Lease } from './registers.ts';

const WIDEST = 7;

/** So many terms' tables fit the budget. */
export const STRAUS_BATCH = REGISTER_BUDGET >> (WIDEST - 1);

/** The best window for one term, and the term's multiplications, the shared squarings aside. */
export function planWindow(bits: number): { width: number; cost: number } {
  return cheapest(range(WIDEST, 1).map((width) => ({ width, cost: 2 ** (width - 1) + bits / (width + 1) })));
}

/** The base to the powers 1, 3, 5 and so on, below 2^width. */
function oddPowers(lease: Lease, base: bigint, width: number, spare: Register): Register[] {
  const powers = [lease.load(base)];
  if (width > 1) lease.machine.square(spare, at(powers, 0));
  for (let index = 1; index < 2 ** (width - 1); index++) {
    powers.push(lease.take());
    lease.machine.multiply(at(powers, index), at(powers, index - 1), spare);
  }
  return powers;
}

/** Straus's method: sliding windows for each term, and one chain of squarings for all. */
export function straus(lease: Lease, terms: readonly Term[]): bigint {
  const spare = lease.take();
  const factorsAt = new Map<number, Register[]>();
  for (const { base, exponent } of terms) {
    const { width } = planWindow(exponent.bits);
    const powers = oddPowers(lease, base, width, spare);
    for (let position = 0; position < exponent.bits; position++) {
      if (exponent.bit(position) === 0) continue;
      const factors = factorsAt.get(position) ?? [];
      factors.push(at(powers, exponent.digit(position, width) >> 1));
      factorsAt.set(position, factors);
      position += width - 1;
    }
  }

  const result = new Accumulator(lease);
  for (let position = longestExponent(terms) - 1; position >= 0; position--) {
    result.square();
    for (const factor of factorsAt.get(position) ?? []) result.multiply(factor);
  }
  return result.read();
}
