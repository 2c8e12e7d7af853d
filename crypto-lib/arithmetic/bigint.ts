import type { Backend } from './arithmetic.ts';

export const bigintBackend: Backend = (p) => {
  const power = (b: bigint, e: bigint): bigint => {
    let r = 1n;
    for (const bit of e.toString(2)) r = bit === '1' ? (((r * r) % p) * b) % p : (r * r) % p;
    return r;
  };
  const product = (factors: readonly bigint[]): bigint => factors.reduce((a, b) => (a * b) % p, 1n);
  return {
    name: 'bigint',
    product,
    power,
    multiPower: (bases, exponents) => product(bases.map((b, i) => power(b, exponents[i] ?? 0n))),
    fixedBase: (b, bits) => ({ bits, power: (e) => power(b, e), release: () => undefined }),
  };
};
