import {
  at,
  bytesToInteger,
  concat,
  defineTask,
  encodeByteTree,
  integerToBytes,
  range,
  type GroupElement,
  type PowerProduct,
} from '#crypto-lib';
import { chainPart } from './chain.ts';
import { expand, type Expansion } from './oracle.ts';

/** Integers of `width` bytes each in one buffer, which is cheap to send to another thread. */
export interface Packed {
  readonly bytes: Uint8Array;
  readonly width: number;
}

function fields({ bytes, width }: Packed): Uint8Array[] {
  return range(bytes.length / width).map((index) => bytes.subarray(index * width, (index + 1) * width));
}

/** A leaf for each value, one after another. */
export const leavesTask = defineTask(
  'shuffle/leaves',
  (_group, input: { values: readonly bigint[]; width: number }) =>
    concat(input.values.map((value) => encodeByteTree(integerToBytes(value, input.width)))),
);

export const elementsTask = defineTask('shuffle/elements', (group, packed: Packed) =>
  fields(packed).map((field) => group.element(bytesToInteger(field))),
);

export const exponentsTask = defineTask('shuffle/exponents', (group, packed: Packed) =>
  fields(packed)
    .map(bytesToInteger)
    .map((value) => (value < group.q ? value : undefined)),
);

export const expandTask = defineTask('shuffle/expand', (_group, expansion: Expansion) => expand(expansion));

/** Squares are residues, so they need no membership check. */
export const generatorsTask = defineTask('shuffle/generators', (group, expansion: Expansion) =>
  expand(expansion).map((root) => (root ** 2n % group.p) as GroupElement),
);

export const maskTask = defineTask(
  'shuffle/mask',
  (group, input: { values: readonly GroupElement[]; base: GroupElement; exponents: readonly bigint[] }) =>
    group
      .powers(input.base, input.exponents)
      .map((mask, index) => group.multiply(at(input.values, index), mask)),
);

export const productTask = defineTask('shuffle/product', (group, factors: readonly GroupElement[]) =>
  group.product(factors),
);

export const multiPowerTask = defineTask('shuffle/multi-power', (group, { bases, exponents }: PowerProduct) =>
  group.multiPower(bases, exponents),
);

export const chainTask = defineTask('shuffle/chain', chainPart);

/** All that a worker must serve for a shuffle to be proved or verified. */
export const SHUFFLE_TASKS = [
  leavesTask,
  elementsTask,
  exponentsTask,
  expandTask,
  generatorsTask,
  maskTask,
  productTask,
  multiPowerTask,
  chainTask,
] as const;
