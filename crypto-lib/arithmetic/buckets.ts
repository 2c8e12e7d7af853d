import { at, range } from '../lists.ts';
import { Accumulator } from './accumulator.ts';
import { cheapest } from './cheapest.ts';
import { longestExponent, type Term } from './exponent.ts';
import { REGISTER_BUDGET, type Lease } from './registers.ts';

const WIDEST = 11;

/** So many bases fit the budget beside the buckets. */
export const BUCKET_BATCH = REGISTER_BUDGET - 2 ** WIDEST;

/** The best digit width, and the multiplications for all the terms. */
export function planBuckets(terms: readonly Term[]): { width: number; cost: number } {
  const bits = longestExponent(terms);
  const cost = (width: number): number => Math.ceil(bits / width) * (terms.length + 2 ** width) + bits;
  return cheapest(range(WIDEST, 1).map((width) => ({ width, cost: cost(width) })));
}

/** Pippenger's method: at each digit position, bases with the same digit share a bucket. */
export function buckets(lease: Lease, terms: readonly Term[]): bigint {
  const { width } = planBuckets(terms);
  const loaded = terms.map(({ base, exponent }) => ({ base: lease.load(base), exponent }));
  const bucketOf = range(2 ** width).map(() => new Accumulator(lease));
  const running = new Accumulator(lease);
  const result = new Accumulator(lease);

  for (let place = Math.ceil(longestExponent(terms) / width) - 1; place >= 0; place--) {
    for (let bit = 0; bit < width; bit++) result.square();
    for (const { base, exponent } of loaded) {
      const digit = exponent.digit(place * width, width);
      if (digit > 0) at(bucketOf, digit).multiply(base);
    }
    // Bucket d stays in the running product for d turns, which raises it to the power d.
    for (let digit = bucketOf.length - 1; digit > 0; digit--) {
      running.include(at(bucketOf, digit));
      result.include(running);
      at(bucketOf, digit).reset();
    }
    running.reset();
  }
  return result.read();
}
