import type { Backend } from './arithmetic.ts';
import { bigintBackend } from './bigint.ts';

export type { Arithmetic, Backend, FixedBase } from './arithmetic.ts';
export { bigintBackend };
export const defaultBackend: Backend = bigintBackend;
