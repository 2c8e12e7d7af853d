import { createCipheriv, createHash } from 'node:crypto';

/** A repeatable `Random` for tests. */
export function seededRandom(seed) {
  const key = createHash('sha256').update(String(seed)).digest();
  const stream = createCipheriv('aes-256-ctr', key, Buffer.alloc(16));
  return { bytes: (length) => new Uint8Array(stream.update(Buffer.alloc(length))) };
}

/** fast-check's settings: seeded and quick. */
export const quick = (numRuns = 25) => ({ seed: 3526, numRuns });
