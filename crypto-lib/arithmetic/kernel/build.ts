// Assembles the kernel into a module that needs no file or network to load. Run it with tsx.
import { readFileSync, writeFileSync } from 'node:fs';
import loadWabt from 'wabt';

const source = readFileSync(new URL('montgomery.wat', import.meta.url), 'utf8');
const kernel = (await loadWabt()).parseWat('montgomery.wat', source, { simd: true, bulk_memory: true });
kernel.validate();

writeFileSync(
  new URL('../kernel.generated.ts', import.meta.url),
  '// Written by kernel/build.ts from kernel/montgomery.wat.\n' +
    '// prettier-ignore\n' +
    `export const KERNEL = new Uint8Array([${kernel.toBinary({}).buffer.join(', ')}]);\n`,
);
