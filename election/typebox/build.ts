// Replaces the compiled index with a bundle. It runs after the pages are built, since they take only what they use.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const licence = readFileSync(new URL('../license', import.meta.resolve('typebox')), 'utf8');

await build({
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: fileURLToPath(new URL('index.ts', import.meta.url)),
    outDir: fileURLToPath(new URL('../../dist/election/typebox', import.meta.url)),
    rolldownOptions: { output: { postBanner: `/*\n${licence}\n*/` } },
  },
});
