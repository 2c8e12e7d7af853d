import jsbn, { type BigInteger } from 'jsbn';
import type { Backend } from '../arithmetic/arithmetic.ts';
import { machineArithmetic } from '../arithmetic/machine-arithmetic.ts';
import { valueMachine } from '../arithmetic/machine.ts';
import { checkExponent, checkResidue } from '../arithmetic/operands.ts';

const from = (value: bigint): BigInteger => new jsbn.BigInteger(value.toString(16), 16);
const toBigInt = (value: BigInteger): bigint => BigInt(`0x${value.toString(16)}`);

/**
 * Arithmetic that we did not write: `power` is jsbn's `modPow`, and every multiplication is jsbn's.
 * The order of the multiplications in `multiPower` and `fixedBase` is ours, as in every back end.
 */
export const jsbnBackend: Backend = (modulus) => {
  const m = from(modulus);
  const machine = valueMachine<BigInteger>({
    from,
    toBigInt,
    multiply: (a, b) => a.multiply(b).mod(m),
    square: (value) => value.square().mod(m),
  });
  return {
    ...machineArithmetic('jsbn', modulus, machine),
    power(base, exponent) {
      checkResidue(base, modulus);
      checkExponent(exponent);
      return toBigInt(from(base).modPow(from(exponent), m));
    },
  };
};
