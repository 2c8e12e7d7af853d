import process from 'node:process';
import { threadId } from 'node:worker_threads';
import { register } from 'tsx/esm/api';

// A thread does not inherit the test runner's TypeScript loader.
register();
const { CRYPTO_TASKS, defineTask, serveTasks, systemRandom } = await import('../index.ts');

serveTasks(
  [
    ...CRYPTO_TASKS,
    defineTask('describe', (group, input) => ({ group: group.name, input, name: globalThis.name, threadId })),
    defineTask('throw', () => {
      throw new Error('The task failed.');
    }),
    defineTask('exit', () => process.exit(1)),
    defineTask('hang', () => new Promise(() => undefined)),
  ],
  systemRandom,
);
