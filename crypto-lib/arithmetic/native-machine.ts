import type { Machine, Register } from './machine.ts';

declare const handle: unique symbol;
type Handle = { readonly [handle]: true };

/** The functions of `addon/addon.c`. */
export interface Addon {
  readonly create: (modulus: bigint) => Handle;
  readonly reserve: (machine: Handle, count: number) => void;
  readonly load: (machine: Handle, target: Register, value: bigint) => void;
  readonly read: (machine: Handle, source: Register) => bigint;
  readonly run: (machine: Handle, program: Uint32Array, length: number) => void;
  readonly secretPower: (machine: Handle, base: bigint, exponent: bigint) => bigint;
  readonly jacobi: (machine: Handle, value: bigint) => number | undefined;
}

const NO_REGISTER = 0xffff_ffff;
const PROGRAM_WORDS = 3 * 1024;

/** Collects multiplications into a program, which the addon runs in one call when a value goes in or out. */
export function nativeMachine(addon: Addon, modulus: bigint): Machine {
  const machine = addon.create(modulus);
  const program = new Uint32Array(PROGRAM_WORDS);
  let length = 0;
  let reserved = 0;

  function flush(): void {
    const pending = length;
    length = 0;
    if (pending > 0) addon.run(machine, program, pending);
  }

  function append(target: Register, a: Register, b: Register): void {
    program[length++] = target;
    program[length++] = a;
    program[length++] = b;
    if (length === PROGRAM_WORDS) flush();
  }

  return {
    reserve(count) {
      if (count > reserved) addon.reserve(machine, (reserved = 2 * count));
    },
    load(target, value) {
      flush();
      addon.load(machine, target, value);
    },
    read(source) {
      flush();
      return addon.read(machine, source);
    },
    copy: (target, source) => append(target, source, NO_REGISTER),
    multiply: append,
    square: (target, source) => append(target, source, source),
    secretPower: (base, exponent) => addon.secretPower(machine, base, exponent),
    jacobi: (value) => addon.jacobi(machine, value),
  };
}
