// The textbook formulas, which share no code with the back ends.

export const ones = (bits) => (1n << BigInt(bits)) - 1n;

export function plainPower(base, exponent, modulus) {
  let result = 1n;
  for (const bit of exponent.toString(2)) result = (result * result * (bit === '1' ? base : 1n)) % modulus;
  return result;
}

export function plainMultiPower(bases, exponents, modulus) {
  return bases.reduce(
    (product, base, i) => (product * plainPower(base, exponents[i], modulus)) % modulus,
    1n,
  );
}
