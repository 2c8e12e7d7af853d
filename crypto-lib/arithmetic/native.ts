import { nodeModule } from '../platform.ts';
import type { Backend } from './arithmetic.ts';
import { machineArithmetic } from './machine-arithmetic.ts';
import { nativeMachine, type Addon } from './native-machine.ts';
import { passesSelfTest } from './self-test.ts';

function requireAddon(): Addon | undefined {
  const require = nodeModule?.createRequire(import.meta.url);
  const manifest = require?.resolve('urnwright/package.json');
  return manifest
    ? (require?.(manifest.replace(/package\.json$/, 'dist/arithmetic.node')) as Addon)
    : undefined;
}

/** For moduli of up to 4096 bits. `undefined` in a browser, or if the addon is not built or computes wrongly. */
export function loadNativeBackend(load = requireAddon): Backend | undefined {
  try {
    const addon = load();
    if (!addon) return undefined;
    const backend: Backend = (modulus) => machineArithmetic('native', modulus, nativeMachine(addon, modulus));
    return passesSelfTest(backend) ? backend : undefined;
  } catch {
    return undefined;
  }
}
