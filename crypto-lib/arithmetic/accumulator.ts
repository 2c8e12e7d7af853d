import type { Machine, Register } from './machine.ts';
import type { Lease } from './registers.ts';

/** A running product that starts at 1 and spends no multiplication on that 1. */
export class Accumulator {
  readonly #machine: Machine;
  readonly #register: Register;
  #empty = true;

  constructor(lease: Lease) {
    this.#machine = lease.machine;
    this.#register = lease.take();
  }

  multiply(factor: Register): void {
    if (this.#empty) this.#machine.copy(this.#register, factor);
    else this.#machine.multiply(this.#register, this.#register, factor);
    this.#empty = false;
  }

  include(other: Accumulator): void {
    if (!other.#empty) this.multiply(other.#register);
  }

  square(): void {
    if (!this.#empty) this.#machine.square(this.#register, this.#register);
  }

  reset(): void {
    this.#empty = true;
  }

  read(): bigint {
    return this.#empty ? 1n : this.#machine.read(this.#register);
  }
}
