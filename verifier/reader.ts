import type { Backend, Runner } from '#crypto-lib';
import {
  Checkpoint,
  checkpointMessage,
  ensure,
  fingerprintOf,
  isSignedBy,
  Ledger,
  Link,
  parsing,
  readDocument,
  RECORD_PATHS,
  splitLines,
  type FileSource,
  type RecordSource,
  type RecordState,
} from '#election';

/** Told how far a long step has come. */
export type Progress = (step: string, done: number, total: number) => void;

export interface ReaderOptions {
  /** Without one, the record is taken at its word about which election it is. */
  readonly fingerprint?: string;
  readonly runner: Runner;
  readonly backend?: Backend;
  readonly progress?: Progress;
}

/** A record whose log and checkpoint have passed their checks. Its shuffles and decryptions have not been looked at. */
export interface CheckedRecord {
  readonly state: RecordState;
  readonly files: FileSource;
}

export async function readLog(source: RecordSource): Promise<Link[]> {
  const log = await source(RECORD_PATHS.log);
  ensure(log?.length, 'log', `${RECORD_PATHS.log} is missing or empty`);
  return Array.from(splitLines(log), (line, index) =>
    parsing('log', `line ${index + 1} of ${RECORD_PATHS.log}`, () => readDocument(Link, line)),
  );
}

async function checkCheckpoint(source: RecordSource, state: RecordState, runner: Runner): Promise<void> {
  const bytes = await source(RECORD_PATHS.checkpoint);
  ensure(bytes, 'checkpoint', `${RECORD_PATHS.checkpoint} is missing`);
  const checkpoint = parsing('checkpoint', RECORD_PATHS.checkpoint, () => readDocument(Checkpoint, bytes));
  const signed = await isSignedBy(
    state.charter,
    'ballot-box',
    checkpointMessage(checkpoint),
    checkpoint.signature,
    runner,
  );
  ensure(signed, 'checkpoint', 'the checkpoint is not signed by the ballot box');
  const ours = checkpoint.fingerprint === state.fingerprint && checkpoint.group === state.charter.group.name;
  ensure(ours, 'checkpoint', 'the checkpoint is another election’s');
  ensure(
    checkpoint.length === state.length,
    'checkpoint',
    `the ballot box signed ${checkpoint.length} entries, and the log has ${state.length}`,
  );
  ensure(checkpoint.head === state.head, 'checkpoint', 'the ballot box signed another log than this one');
}

/** One for the entry, and one for each of its files of cards or ballots. */
function stepsOf({ entry }: Link): number {
  const { files } = entry.body as { files?: unknown };
  return 1 + (Array.isArray(files) ? files.length : 0);
}

/** Reads one record, and can read it again once it has grown without repeating any check. */
export class RecordReader {
  readonly #options: ReaderOptions;
  #ledger: Ledger | undefined;

  constructor(options: ReaderOptions) {
    this.#options = options;
  }

  /** What has been read so far, even after a failure. */
  get state(): RecordState | undefined {
    return this.#ledger?.state;
  }

  /** Throws `CheckFailure`. */
  async read(source: RecordSource): Promise<CheckedRecord> {
    const { fingerprint, runner, backend, progress } = this.#options;
    const files: FileSource = (hash) => source(RECORD_PATHS.file(hash));
    const links = await readLog(source);
    const ledger = (this.#ledger ??= new Ledger(
      fingerprint ?? fingerprintOf((links[0] as Link).entry),
      runner,
      backend,
    ));
    const unread = links.slice(ledger.state.length);
    const total = unread.reduce((sum, link) => sum + stepsOf(link), 0);
    let done = 0;
    const advance = (): void => progress?.('Checking the record', ++done, total);
    for (const link of unread) {
      (await ledger.admitLink(link, { files, advance })).commit();
      advance();
    }
    await checkCheckpoint(source, ledger.state, runner);
    return { state: ledger.state, files };
  }
}
