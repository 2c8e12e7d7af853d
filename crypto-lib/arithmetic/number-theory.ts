/** The least residue that is not negative. */
export function mod(value: bigint, modulus: bigint): bigint {
  const remainder = value % modulus;
  return remainder < 0n ? remainder + modulus : remainder;
}

/** By the extended Euclidean algorithm. Throws if there is no inverse. */
export function modularInverse(value: bigint, modulus: bigint): bigint {
  let [a, b, x, y] = [mod(value, modulus), modulus, 1n, 0n];
  while (b !== 0n) {
    const quotient = a / b;
    [a, b, x, y] = [b, a - quotient * b, y, x - quotient * y];
  }
  if (a !== 1n) throw new RangeError('The value has no inverse.');
  return mod(x, modulus);
}

/** The Jacobi symbol (value / modulus), for an odd positive modulus. */
export function jacobi(value: bigint, modulus: bigint): number {
  let [a, n, sign] = [mod(value, modulus), modulus, 1];
  while (a !== 0n) {
    const n8 = Number(n & 7n);
    while ((a & 1n) === 0n) {
      a >>= 1n;
      if (n8 === 3 || n8 === 5) sign = -sign;
    }
    if ((n8 & 3) === 3 && (a & 3n) === 3n) sign = -sign;
    [a, n] = [n % a, a];
  }
  return n === 1n ? sign : 0;
}
