import {
  bigintBackend,
  defaultBackend,
  nativeBackend,
  passesSelfTest,
  wasmBackend,
  type Backend,
} from '#crypto-lib';
import { UserError } from '#election';

export const ARITHMETIC_NAMES = ['native', 'wasm', 'bigint', 'jsbn'] as const;

const HOW_TO_BUILD = 'Install a C compiler and Node’s headers, then run: npm rebuild urnwright';

/** Without a name, the fastest that works here. */
export async function loadBackend(name = ''): Promise<Backend> {
  if (name === 'jsbn') return (await import('#crypto-lib/jsbn')).jsbnBackend;
  if (name === 'bigint') return bigintBackend;
  if (name === 'wasm') {
    if (passesSelfTest(wasmBackend)) return wasmBackend;
    throw new UserError(
      'This Node.js cannot run WebAssembly with SIMD.',
      'Leave out --arithmetic, or give bigint.',
    );
  }
  if (name === 'native' && !nativeBackend)
    throw new UserError('The native arithmetic is not built, or fails its self-test.', HOW_TO_BUILD);
  return defaultBackend;
}

/** What to tell the user if the default is not the native arithmetic. */
export function fallbackNotice(): string | undefined {
  if (nativeBackend) return undefined;
  const used = defaultBackend === wasmBackend ? 'WebAssembly' : 'BigInt';
  return `The arithmetic runs on ${used}, which is slower than the native one and not constant-time.\n${HOW_TO_BUILD}`;
}
