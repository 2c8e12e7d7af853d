import type { Backend } from './arithmetic.ts';
import { machineArithmetic } from './machine-arithmetic.ts';
import { wasmMachine } from './wasm-machine.ts';

/** For moduli of up to 3470 bits. Throws where `wasmWorks` is false. */
export const wasmBackend: Backend = (modulus) => machineArithmetic('wasm', modulus, wasmMachine(modulus));

/** Whether the kernel loads here and computes rightly. WebAssembly may be absent, forbidden or lack SIMD. */
export function wasmWorks(): boolean {
  const modulus = 3n ** 400n;
  const base = 5n ** 270n;
  try {
    return wasmBackend(modulus).power(base, 43n) === base ** 43n % modulus;
  } catch {
    return false;
  }
}
