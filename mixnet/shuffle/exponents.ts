import { at } from '#crypto-lib';

export function sum(values: readonly bigint[]): bigint {
  return values.reduce((total, value) => total + value, 0n);
}

export function innerProduct(left: readonly bigint[], right: readonly bigint[]): bigint {
  return left.reduce((total, value, index) => total + value * at(right, index), 0n);
}
