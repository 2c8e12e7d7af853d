import { fileURLToPath } from 'node:url';

const root = import.meta.resolve('urnwright/package.json');

/** Where this installation keeps its parts. */
export const INSTALLED = {
  manifest: fileURLToPath(root),
  worker: new URL('dist/cli/worker.js', root),
  booth: fileURLToPath(new URL('dist/booth', root)),
  example: fileURLToPath(new URL('examples/club.json', root)),
} as const;
