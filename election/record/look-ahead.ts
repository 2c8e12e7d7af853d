import { shares, type Group, type Runner } from '#crypto-lib';
import { findBadBallotTask } from '../ballot/tasks.ts';
import { CheckFailure, type FileSource } from './failure.ts';
import { readBallotFile, type BallotOnRoll } from './ballot-file.ts';
import type { RecordState } from './state.ts';

const BALLOTS_PER_THREAD = 1000;

interface Means {
  readonly state: RecordState;
  readonly group: Group;
  readonly runner: Runner;
  readonly files: FileSource;
}

/**
 * Verifies the ballots of many small files in large batches, before their entries' turns. That is sound because
 * a ballot's check depends only on the manifest and its card's line, and neither ever changes. It refuses nothing:
 * what it cannot vouch for is checked in its turn, so a failure is still that of the first bad entry.
 */
export class LookAhead {
  readonly #upcoming: readonly string[];
  #next = 0;
  #proven = new Map<string, readonly BallotOnRoll[]>();

  /** The files of ballots that the coming entries name, in order. */
  constructor(upcoming: readonly string[]) {
    this.#upcoming = upcoming;
  }

  /** The file's ballots, if all of them have been found valid. */
  async proven(file: string, means: Means): Promise<readonly BallotOnRoll[] | undefined> {
    if (this.#upcoming[this.#next] === file) await this.#prove(means);
    return this.#proven.get(file);
  }

  async #prove({ state, group, runner, files }: Means): Promise<void> {
    const read = new Map<string, readonly BallotOnRoll[]>();
    for (let count = 0; count < BALLOTS_PER_THREAD * runner.size;) {
      const file = this.#upcoming[this.#next];
      if (file === undefined) break;
      try {
        const cases = await readBallotFile(state, files, file);
        read.set(file, cases);
        count += cases.length;
        this.#next++;
      } catch (error) {
        // Its cards may be added to the roll before its turn.
        if (error instanceof CheckFailure) break;
        throw error;
      }
    }
    const { parameters } = state.keys;
    const verdicts = await Promise.all(
      shares(runner, [...read.values()].flat(), BALLOTS_PER_THREAD).map((cases) =>
        runner.run(findBadBallotTask, group, { parameters, cases }),
      ),
    );
    if (verdicts.some(Boolean)) read.clear();
    this.#proven = read;
  }
}
