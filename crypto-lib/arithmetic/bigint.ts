import type { Backend } from './arithmetic.ts';
import { machineArithmetic } from './machine-arithmetic.ts';
import { valueMachine } from './machine.ts';

/** The language's own integers, which every supported platform has. */
export const bigintBackend: Backend = (modulus) => {
  const machine = valueMachine<bigint>({
    from: (value) => value,
    toBigInt: (value) => value,
    multiply: (a, b) => (a * b) % modulus,
    square: (value) => (value * value) % modulus,
  });
  return machineArithmetic('bigint', modulus, machine);
};
