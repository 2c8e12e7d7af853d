import { getGroup, verifySignature, type Bytes } from '#crypto-lib';
import {
  Checkpoint,
  checkpointMessage,
  fingerprintOf,
  linkHash,
  parsing,
  partiesOf,
  readDocument,
  RECORD_PATHS,
  type Entry,
  type Link,
} from '#election';

/** A place in a log: how many entries it has, and the hash that stands for them all. */
export type Position = Pick<Checkpoint, 'length' | 'head'>;

export function readCheckpoint(bytes: Bytes): Checkpoint {
  return parsing('checkpoint', RECORD_PATHS.checkpoint, () => readDocument(Checkpoint, bytes));
}

/** Whether this charter's ballot box has signed the checkpoint, for this election. */
export function isGenuine(checkpoint: Checkpoint, charter: Entry<'charter'>): boolean {
  const group = getGroup(charter.group);
  const [box] = partiesOf(charter, 'ballot-box');
  const key = box && group.decode(box.signingKey);
  return (
    key !== undefined &&
    checkpoint.group === group.name &&
    checkpoint.fingerprint === fingerprintOf(charter) &&
    verifySignature(group, key, checkpointMessage(checkpoint), checkpoint.signature)
  );
}

export function positionOf(link: Link): Position {
  return { length: link.number, head: linkHash(link) };
}

export function follows(link: Link, { length, head }: Position): boolean {
  return link.number === length + 1 && link.previous === head;
}

export function isSamePlace(one: Position, other: Position): boolean {
  return one.length === other.length && one.head === other.head;
}

/** Whether these links are one chain that ends at `end`, so that a signature on `end` covers them all. */
export function leadTo(links: readonly Link[], end: Position): boolean {
  return links.every((link, index) => {
    const next = links[index + 1];
    return next ? follows(next, positionOf(link)) : isSamePlace(positionOf(link), end);
  });
}
