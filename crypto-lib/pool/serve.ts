import type { Backend } from '../arithmetic/index.ts';
import { getGroup } from '../group.ts';
import type { Random } from '../random.ts';
import type { TaskRequest, WorkerMessage } from './pool.ts';
import type { Task } from './task.ts';

/** The worker's side of `startPool`. Call it once from the worker's module. */
export function serveTasks(tasks: readonly Task<never, unknown>[], random: Random, backend?: Backend): void {
  const reply = (message: WorkerMessage): void => postMessage(message);
  const answer = async (request: TaskRequest): Promise<void> => {
    const task = tasks.find(({ name }) => name === request.task);
    if (!task) throw new Error(`This worker does not serve the task ${request.task}.`);
    reply({ output: await task.run(getGroup(request.group, backend), request.input as never, random) });
  };
  addEventListener('message', (event: MessageEvent<TaskRequest>) => {
    answer(event.data).catch((error: unknown) => reply({ error: (error as Error).message }));
  });
  reply({ ready: true });
}
