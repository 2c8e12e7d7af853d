import type { Backend } from './arithmetic.ts';
import { machineArithmetic } from './machine-arithmetic.ts';
import { wasmMachine } from './wasm-machine.ts';

/** For moduli of up to 3470 bits. Throws where WebAssembly is absent, forbidden or lacks SIMD. */
export const wasmBackend: Backend = (modulus) => machineArithmetic('wasm', modulus, wasmMachine(modulus));
