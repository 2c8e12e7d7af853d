import {
  ensure,
  readEntry,
  RECORD_PATHS,
  UserError,
  type Checkpoint,
  type Entry,
  type Link,
  type RecordSource,
} from '#election';
import { isGenuine, leadTo, positionOf, readCheckpoint } from './checkpoints.ts';
import { readLog } from './reader.ts';

/** A checkpoint, with as much of its log as is at hand. */
export interface View {
  readonly checkpoint: Checkpoint;
  readonly links: readonly Link[];
}

export interface Comparison {
  /** True if no log can have both checkpoints, so the ballot box has signed two. */
  readonly forked: boolean;
  readonly detail: string;
}

export function charterIn({ entry: raw }: Link): Entry<'charter'> {
  const entry = readEntry(raw);
  ensure(entry.kind === 'charter', 'order', 'a record starts with its charter');
  return entry;
}

/** `undefined` if the longer view lacks the log that would tell. The caller has checked the signatures. */
export function compareViews(one: View, other: View): Comparison | undefined {
  const isWhole = ({ links, checkpoint }: View): boolean =>
    links.length === checkpoint.length && leadTo(links, checkpoint);
  const [short, long] = one.checkpoint.length <= other.checkpoint.length ? [one, other] : [other, one];
  const { length, head } = short.checkpoint;
  const more = long.checkpoint.length - length;
  const link = isWhole(long) ? long.links[length - 1] : undefined;
  const found = more === 0 ? long.checkpoint.head : link && positionOf(link).head;
  if (found === undefined) return undefined;
  if (found === head)
    return {
      forked: false,
      detail:
        more === 0
          ? `Both have the same ${length} entries.`
          : `They agree on ${length} entries, and one has ${more} more.`,
    };
  const first =
    isWhole(short) && isWhole(long)
      ? short.links.find((own, index) => positionOf(own).head !== positionOf(long.links[index] ?? own).head)
      : undefined;
  return {
    forked: true,
    detail:
      `The ballot box has signed two different logs: one of ${length} entries with the head ${head}, and one of ${long.checkpoint.length} with the head ${long.checkpoint.head}.` +
      (first ? ` They part at entry ${first.number}.` : ''),
  };
}

async function readView(source: RecordSource): Promise<View> {
  const bytes = await source(RECORD_PATHS.checkpoint);
  ensure(bytes, 'checkpoint', `${RECORD_PATHS.checkpoint} is missing`);
  return { checkpoint: readCheckpoint(bytes), links: await readLog(source) };
}

/** Whether two copies are of one log. It needs no files, so it also checks a mirror's evidence. */
export async function compareRecords(
  one: RecordSource,
  other: RecordSource,
): Promise<Comparison & { fingerprint: string }> {
  const views = [await readView(one), await readView(other)] as const;
  const { fingerprint } = views[0].checkpoint;
  if (views[1].checkpoint.fingerprint !== fingerprint)
    throw new UserError(
      'These are the records of two different elections.',
      'Give two copies of one record.',
    );
  for (const { checkpoint, links } of views)
    ensure(
      isGenuine(checkpoint, charterIn(links[0] as Link)),
      'checkpoint',
      'a checkpoint is not signed by this election’s ballot box',
    );
  const comparison = compareViews(...views);
  ensure(comparison, 'checkpoint', 'the longer log is not the one that its checkpoint signs');
  return { ...comparison, fingerprint };
}
