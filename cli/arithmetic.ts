import { bigintBackend, defaultBackend, wasmBackend, type Backend } from '#crypto-lib';
import { UserError } from '#election';

export const ARITHMETIC_NAMES = ['wasm', 'bigint', 'jsbn'] as const;

/** Without a name, the fastest that works here. */
export async function loadBackend(name = ''): Promise<Backend> {
  if (name === 'jsbn') return (await import('#crypto-lib/jsbn')).jsbnBackend;
  if (name === 'wasm' && defaultBackend !== wasmBackend) {
    throw new UserError(
      'This Node.js cannot run WebAssembly with SIMD.',
      'Leave out --arithmetic, or give bigint.',
    );
  }
  return name === 'bigint' ? bigintBackend : defaultBackend;
}
