/** The item at an index that the caller knows to exist. */
export function at<T>(list: ArrayLike<T>, index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError('An index is outside its list.');
  return item;
}

/** `count` consecutive integers, starting at `first`. */
export function range(count: number, first = 0): number[] {
  return Array.from({ length: count }, (_, index) => first + index);
}

/** Consecutive parts of `size` items; the last may be shorter. */
export function chunks<T>(list: readonly T[], size: number): T[][] {
  return range(Math.ceil(list.length / size)).map((part) => list.slice(part * size, (part + 1) * size));
}

/** Works on at most `width` items at a time. After a failure it starts no more, and waits for those under way. */
export async function inParallel<T>(
  items: readonly T[],
  width: number,
  work: (item: T) => Promise<void>,
): Promise<void> {
  let next = 0;
  const lane = async (): Promise<void> => {
    try {
      while (next < items.length) await work(items[next++] as T);
    } finally {
      next = items.length;
    }
  };
  const outcomes = await Promise.allSettled(range(width).map(lane));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}
