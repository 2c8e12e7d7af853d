import type { Backend } from './arithmetic.ts';
import { bigintBackend } from './bigint.ts';
import { loadNativeBackend } from './native.ts';
import { passesSelfTest } from './self-test.ts';
import { wasmBackend } from './wasm.ts';

export type { Arithmetic, Backend, FixedBase } from './arithmetic.ts';
export { bigintBackend, passesSelfTest, wasmBackend };
export const nativeBackend: Backend | undefined = loadNativeBackend();
/** The fastest that works here. */
export const defaultBackend: Backend =
  nativeBackend ?? (passesSelfTest(wasmBackend) ? wasmBackend : bigintBackend);
