import { bitLength } from '../bytes.ts';

/** Integers of this many bits, and one more, are exact as a `number`. */
const LEADING_BITS = 52;

/**
 * Follows the symbol through steps (a, b) -> (b, a - quotient * b), which need not be Euclid's so
 * long as nothing turns negative. The symbol is `sign` times (b / a) if a is odd, else (a / b).
 */
class SymbolTracker {
  sign = 1;
  #a: number;
  #b: number;

  constructor(a: bigint, b: bigint) {
    this.#a = Number(a & 7n);
    this.#b = Number(b & 7n);
  }

  /** Only residues modulo 8 matter. */
  step(quotient: number): void {
    const a = this.#a;
    const b = this.#b;
    const r = (a - (quotient & 7) * b) & 7;
    // Both odd: reciprocity changes the sign if both are 3 modulo 4.
    const swapped = a & b & ((a & b) >> 1);
    // b is twice an odd number h: (b / a) and (b / r) differ by (2 / a)(2 / r), and by the signs of
    // reciprocity between h and each. If 4 divides b, they are equal.
    const change = a ^ r;
    const shifted = ~b & (b >> 1) & ((change >> 1) ^ (change >> 2) ^ ((b >> 2) & (change >> 1)));
    this.sign *= 1 - 2 * ((swapped | shifted) & 1);
    this.#a = b;
    this.#b = r;
  }
}

/**
 * Lehmer's method: takes as many steps as the bits of a and b from `shift` up vouch for, about 26
 * bits' worth, then applies them to the whole numbers at once. `undefined` if they vouch for none.
 */
function stride(a: bigint, b: bigint, shift: bigint, tracker: SymbolTracker): [bigint, bigint] | undefined {
  // x leads xa * a + xb * b, and y leads ya * a + yb * b.
  let [x, xa, xb] = [Number(a >> shift), 1, 0];
  let [y, ya, yb] = [Number(b >> shift), 0, 1];
  let steps = 0;
  for (; y > 0; steps++) {
    const quotient = Math.floor(x / y);
    const r = x - quotient * y;
    const ra = xa - quotient * ya;
    const rb = xb - quotient * yb;
    // The bits that were cut off move the true remainder by less than this.
    if (r < Math.abs(ra) + Math.abs(rb)) break;
    tracker.step(quotient);
    x = y;
    xa = ya;
    xb = yb;
    y = r;
    ya = ra;
    yb = rb;
  }
  if (steps === 0) return undefined;
  return [BigInt(xa) * a + BigInt(xb) * b, BigInt(ya) * a + BigInt(yb) * b];
}

/** The Jacobi symbol (value / modulus), for an odd positive modulus. */
export function jacobi(value: bigint, modulus: bigint): number {
  let a = modulus;
  let b = value < 0n ? (value % modulus) + modulus : value % modulus;
  const tracker = new SymbolTracker(a, b);
  let shift = bitLength(a);
  while (b !== 0n) {
    // The larger number never grows, so the last shift still leaves few enough bits to measure.
    const leading = Number((a > b ? a : b) >> BigInt(shift));
    shift = Math.max(0, shift + Math.ceil(Math.log2(leading + 1)) - LEADING_BITS);
    const next = stride(a, b, BigInt(shift), tracker);
    if (!next) tracker.step(Number((a / b) & 7n));
    [a, b] = next ?? [b, a % b];
  }
  return a === 1n ? tracker.sign : 0;
}
