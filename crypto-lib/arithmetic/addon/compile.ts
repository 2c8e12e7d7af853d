// Compiles the addon against the headers that came with this Node. It downloads nothing, and it never fails:
// without the addon, WebAssembly does the arithmetic.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = import.meta.resolve('urnwright/package.json');
const inPackage = (path: string): string => fileURLToPath(new URL(path, root));
const headers = join(process.execPath, '..', '..', 'include');

// Node supplies every symbol. With `now`, one that it lacks stops the addon from loading, rather than a later call.
const linking = process.platform === 'darwin' ? ['-undefined', 'dynamic_lookup'] : ['-Wl,-z,now'];
const { status, stderr } = spawnSync(
  process.env.CC ?? 'cc',
  [
    ...['-O2', '-shared', '-fPIC', '-I', join(headers, 'node'), '-I', headers, ...linking],
    ...['-o', inPackage('dist/arithmetic.node'), inPackage('crypto-lib/arithmetic/addon/addon.c')],
  ],
  { encoding: 'utf8' },
);
if (status !== 0) {
  console.warn('The native arithmetic needs a C compiler and Node’s headers. WebAssembly will be used.');
  if (stderr) console.warn(stderr);
}
