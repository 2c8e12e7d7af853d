import type { Backend } from './arithmetic.ts';
import { bigintBackend } from './bigint.ts';
import { wasmBackend, wasmWorks } from './wasm.ts';

export type { Arithmetic, Backend, FixedBase } from './arithmetic.ts';
export { bigintBackend, wasmBackend };
export const defaultBackend: Backend = wasmWorks() ? wasmBackend : bigintBackend;
