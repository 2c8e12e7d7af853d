import type { Backend } from './arithmetic.ts';
import { jacobi } from './jacobi.ts';

/** Whether a back end starts here, and agrees with the language's own integers on each of its operations. */
export function passesSelfTest(backend: Backend): boolean {
  const modulus = 3n ** 645n;
  const base = 5n ** 430n;
  const expected = base ** 11n % modulus;
  try {
    const arithmetic = backend(modulus);
    return (
      arithmetic.power(base, 11n) === expected &&
      arithmetic.secretPower(base, 11n) === expected &&
      [base, 2n * base, 3n * base].every((value) => arithmetic.jacobi(value) === jacobi(value, modulus))
    );
  } catch {
    return false;
  }
}
