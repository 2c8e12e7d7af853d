import type { Flaw } from '../schema.ts';

/** A set of `size` options of which a ballot takes exactly `take` distinct ones. */
export interface OptionGroup {
  readonly size: number;
  readonly take: number;
}

/** What a voter wants in one contest. No marks is a blank vote. */
export interface Vote {
  /** The ids of what is chosen. */
  readonly marks: readonly string[];
}

/** What a check line says. The wording turns it into words. */
export type Meaning =
  { readonly kind: 'mark'; readonly id: string } | { readonly kind: 'count'; readonly count: number };

/** A set of options whose codes add up to one code on the card. Options count on through a contest's groups. */
export interface Line {
  readonly meaning: Meaning;
  readonly options: readonly number[];
}

/** How one contest maps onto groups of options. */
export interface ContestModel {
  readonly groups: readonly OptionGroup[];
  /** What is wrong with the contest beyond its shape. */
  flaws(): Flaw[];
  /** Every line that the card prints. */
  lines(): Line[];
  allows(vote: Vote): boolean;
  /** The lines that a voter checks for an allowed vote. Together their options are the selection. */
  linesOf(vote: Vote): Line[];
  /** The vote that a selection stands for, given its options in ascending order. */
  read(options: readonly number[]): Vote;
}
