import { chainTask, elementsTask, maskTask, multiPowerTask } from './tasks.ts';

/** Told how many ciphertexts' worth of the work is done. */
export type Advance = (ciphertexts: number) => void;
export type Spend = (cost: number) => void;

const [MASK, MEMBERSHIP, TERM, LINK] = [2, 1, 4, 48];

/** Roughly what an item costs in each task that matters. */
export const COSTS: Readonly<Record<string, number>> = {
  [maskTask.name]: MASK,
  [elementsTask.name]: MEMBERSHIP,
  [multiPowerTask.name]: TERM,
  [chainTask.name]: LINK,
};

/** What one ciphertext costs. */
export const PROVING = 3 * MASK + 3 * TERM + LINK;
export const VERIFYING = 5 * MEMBERSHIP + 9 * TERM;

/** Turns costs into a number of ciphertexts, for work that costs `each` for each of `count`. */
export function spending(count: number, each: number, advance?: Advance): Spend {
  let spent = 0;
  return (cost) => {
    spent += cost;
    if (cost > 0) advance?.(Math.min(count, Math.floor(spent / each)));
  };
}
