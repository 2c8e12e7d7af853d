// Builds each folder of voting-client/ that has a vite.config.ts, or those that PAGES names.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const parent = fileURLToPath(new URL('..', import.meta.url));
for (const name of process.env.PAGES?.split(',') ?? readdirSync(parent)) {
  const root = join(parent, name);
  if (existsSync(join(root, 'vite.config.ts'))) await build({ root, logLevel: 'warn' });
}
