import { shares, type Group, type Runner } from '#crypto-lib';
import { findBadBallotTask } from '../ballot/tasks.ts';
import type { FileSource } from './failure.ts';
import { readBallotFile, type BallotOnRoll } from './ballot-file.ts';
import type { RecordState } from './state.ts';

const BALLOTS_PER_THREAD = 500;
/** Nobody's signature vouches for these files yet. Honest ones stay well below this. */
const BYTES_PER_THREAD = 2 ** 24;

interface Means {
  readonly state: RecordState;
  readonly group: Group;
  readonly runner: Runner;
  readonly files: FileSource;
}

/** Stops before a file that is too large or does not read for any reason. That file's own turn will show why. */
async function readAhead(
  upcoming: readonly string[],
  start: number,
  { state, runner, files }: Means,
): Promise<[string, BallotOnRoll[]][]> {
  const read: [string, BallotOnRoll[]][] = [];
  let [ballotsLeft, bytesLeft] = [BALLOTS_PER_THREAD * runner.size, BYTES_PER_THREAD * runner.size];
  const affordable: FileSource = async (hash) => {
    const bytes = await files(hash);
    bytesLeft -= bytes?.length ?? 0;
    return bytesLeft < 0 ? undefined : bytes;
  };
  for (const file of upcoming.slice(start, start + ballotsLeft)) {
    const cases = await readBallotFile(state, affordable, file).catch(() => undefined);
    if (!cases) break;
    read.push([file, cases]);
    if ((ballotsLeft -= cases.length) <= 0) break;
  }
  return read;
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

  async #prove(means: Means): Promise<void> {
    const { state, group, runner } = means;
    const read = await readAhead(this.#upcoming, this.#next, means);
    this.#next += Math.max(1, read.length);
    const all = read.flatMap(([, cases]) => cases);
    const verdicts = await Promise.all(
      shares(runner, all, BALLOTS_PER_THREAD).map((cases) =>
        runner.run(findBadBallotTask, group, { parameters: state.keys.parameters, cases }),
      ),
    );
    this.#proven = new Map(verdicts.some(Boolean) ? [] : read);
  }
}
