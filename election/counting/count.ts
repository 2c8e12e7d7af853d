/** Candidates who stand equal where it decides a seat. */
export interface Tie {
  readonly among: readonly string[];
  /** How many of them can have a seat. */
  readonly places: number;
  /** Whom the lot gave them to; absent if the tie is left open. */
  readonly drawn?: readonly string[];
}

/** The outcome of one contest. `ballots` includes the blank and the invalid ones. */
export interface Count {
  readonly method: string;
  readonly ballots: number;
  readonly blank: number;
  readonly invalid: number;
  readonly winners: readonly string[];
  readonly totals: Readonly<Record<string, number>>;
  readonly ties: readonly Tie[];
}

/** Puts tied candidates in order, or gives `undefined` where ties are left open. */
export type TieBreak = (tied: readonly string[]) => readonly string[] | undefined;
