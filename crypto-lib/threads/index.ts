import { availableParallelism } from 'node:os';
import WebWorker from 'web-worker';
import { startPool } from '../pool/pool.ts';
import type { Runner } from '../pool/task.ts';

/**
 * A pool of Node threads that behave as Web Workers; `name` reaches each as `self.name`.
 * It has an entry of its own because `web-worker` throws when a foreign worker thread imports it.
 */
export function startThreads(module: URL, name = '', size = availableParallelism()): Promise<Runner> {
  return startPool(() => new WebWorker(module, { type: 'module', name }), size);
}
