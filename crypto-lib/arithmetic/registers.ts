import type { Machine, Register } from './machine.ts';

/** The most registers that one table or batch of terms fills: under 8 MB at 3072 bits. */
export const REGISTER_BUDGET = 16_384;

/** Registers that are given back together. */
export interface Lease {
  readonly machine: Machine;
  /** A register with anything in it. */
  take(): Register;
  load(value: bigint): Register;
  release(): void;
}

/** Lends a machine's registers. The machine grows only when none is free. */
export class RegisterPool {
  readonly #machine: Machine;
  readonly #free: Register[] = [];
  #count = 0;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  lease(): Lease {
    const held: Register[] = [];
    const take = (): Register => {
      const register = this.#free.pop() ?? this.#grow();
      held.push(register);
      return register;
    };
    return {
      machine: this.#machine,
      take,
      load: (value) => {
        const register = take();
        this.#machine.load(register, value);
        return register;
      },
      release: () => {
        for (const register of held.splice(0).reverse()) this.#free.push(register);
      },
    };
  }

  /** A lease that ends with the work. */
  borrow<Result>(work: (lease: Lease) => Result): Result {
    const lease = this.lease();
    try {
      return work(lease);
    } finally {
      lease.release();
    }
  }

  #grow(): Register {
    this.#machine.reserve(this.#count + 1);
    return this.#count++;
  }
}
