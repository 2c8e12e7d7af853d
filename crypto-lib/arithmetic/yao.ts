import { at, range } from '../lists.ts';
import { Accumulator } from './accumulator.ts';
import type { Exponent } from './exponent.ts';
import type { Register } from './machine.ts';
import type { Lease, RegisterPool } from './registers.ts';
import { planWindow } from './straus.ts';

/** The multiplications for so many powers of one base. */
export function yaoCost(bits: number, uses: number): number {
  return bits + uses * planWindow(bits).cost;
}

function fromSquares(lease: Lease, squares: readonly Register[], exponent: Exponent): bigint {
  const { width } = planWindow(exponent.bits);
  // Bucket k gathers the squares at which a window spells 2k + 1.
  const bucketOf = range(2 ** (width - 1)).map(() => new Accumulator(lease));
  for (let position = 0; position < exponent.bits; position++) {
    if (exponent.bit(position) === 0) continue;
    at(bucketOf, exponent.digit(position, width) >> 1).multiply(at(squares, position));
    position += width - 1;
  }
  const running = new Accumulator(lease);
  const result = new Accumulator(lease);
  for (let k = bucketOf.length - 1; k > 0; k--) {
    running.include(at(bucketOf, k));
    result.include(running);
  }
  running.include(at(bucketOf, 0));
  result.square();
  result.include(running);
  return result.read();
}

/** Yao's method: a few powers of one base share its squarings. No exponent is longer than `bits`. */
export function yao(
  pool: RegisterPool,
  base: bigint,
  bits: number,
  exponents: readonly Exponent[],
): bigint[] {
  return pool.borrow((lease) => {
    const squares = [lease.load(base)];
    for (let position = 1; position < bits; position++) {
      squares.push(lease.take());
      lease.machine.square(at(squares, position), at(squares, position - 1));
    }
    return exponents.map((exponent) => pool.borrow((scratch) => fromSquares(scratch, squares, exponent)));
  });
}
