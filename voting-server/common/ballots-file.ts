import type { Bytes } from '#crypto-lib';
import { writeLines } from '#election';

export const BALLOTS_PER_FILE = 500;

/** Confirmed ballots as a database holds them, as a file of the record. */
export function ballotsFile(rows: readonly { readonly confirmed: string }[]): Bytes {
  return writeLines(rows.map(({ confirmed }): unknown => JSON.parse(confirmed)));
}
