// Outside these ranges the back ends would each give a wrong answer of their own, silently.

export function checkResidue(value: bigint, modulus: bigint): void {
  if (value < 0n || value >= modulus) throw new RangeError('An operand is not reduced.');
}

export function checkExponent(value: bigint): void {
  if (value < 0n) throw new RangeError('An exponent is negative.');
}
