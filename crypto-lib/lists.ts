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
