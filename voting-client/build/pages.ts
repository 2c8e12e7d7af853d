// Builds each folder of voting-client/ that has a vite.config.ts, or those that PAGES names.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, createLogger } from 'vite';

const logger = createLogger('warn');
const warn = logger.warn.bind(logger);
// The single-file plugin looks at a page's policy before the hashes are in it.
logger.warn = (message) => void (message.includes('Content-Security-Policy meta tag') || warn(message));

const parent = fileURLToPath(new URL('..', import.meta.url));
for (const name of process.env.PAGES?.split(',') ?? readdirSync(parent)) {
  const root = join(parent, name);
  if (existsSync(join(root, 'vite.config.ts'))) await build({ root, logLevel: 'warn', customLogger: logger });
}
