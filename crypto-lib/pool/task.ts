import { getGroup, type Group } from '../group.ts';
import { chunks } from '../lists.ts';
import type { Random } from '../random.ts';
import type { Backend } from '../arithmetic/index.ts';

/** Work that can go to another thread. Its input and output must survive structured cloning. */
export interface Task<Input, Output> {
  readonly name: string;
  readonly run: (group: Group, input: Input, random: Random) => Output | Promise<Output>;
}

export function defineTask<Input, Output>(
  name: string,
  run: Task<Input, Output>['run'],
): Task<Input, Output> {
  return { name, run };
}

/** Runs tasks somewhere: on a pool of workers, or on this thread. */
export interface Runner {
  /** How many tasks can be under way at once. */
  readonly size: number;
  run<Input, Output>(task: Task<Input, Output>, group: Group, input: Input): Promise<Output>;
  close(): void;
}

/** Runs tasks on this thread, one to a turn of the event loop, so that a page stays responsive. */
export function inlineRunner(random: Random, backend?: Backend): Runner {
  let previous: Promise<unknown> = Promise.resolve();
  return {
    size: 1,
    run(task, group, input) {
      const result = previous
        .then(() => new Promise((resolve) => setTimeout(resolve)))
        .then(() => task.run(getGroup(group.name, backend), input, random));
      previous = result.catch(() => undefined);
      return result;
    },
    close: () => undefined,
  };
}

/** Parts of a list for a runner: one for each of its workers, or more if they would exceed `largest`. */
export function shares<T>(runner: Runner, items: readonly T[], largest: number): T[][] {
  return chunks(items, Math.max(1, Math.min(largest, Math.ceil(items.length / runner.size))));
}
