import { at } from '../lists.ts';
import { Accumulator } from './accumulator.ts';
import type { Arithmetic } from './arithmetic.ts';
import { comb } from './comb.ts';
import { Exponent, type Term } from './exponent.ts';
import type { Machine } from './machine.ts';
import { batchPowers } from './multi-power.ts';
import { checkResidue } from './operands.ts';
import { RegisterPool } from './registers.ts';
import { straus } from './straus.ts';

/** Gives a table that takes about as long to build as five powers without it. */
const USUAL_USES = 100;

/** The whole of `Arithmetic`, from a machine's multiplication. */
export function machineArithmetic(name: string, modulus: bigint, machine: Machine): Arithmetic {
  const pool = new RegisterPool(machine);

  function term(base: bigint, exponent: bigint): Term {
    checkResidue(base, modulus);
    return { base, exponent: new Exponent(exponent) };
  }

  function product(factors: readonly bigint[]): bigint {
    return pool.borrow((lease) => {
      const result = new Accumulator(lease);
      const next = lease.take();
      for (const factor of factors) {
        checkResidue(factor, modulus);
        machine.load(next, factor);
        result.multiply(next);
      }
      return result.read();
    });
  }

  return {
    name,
    product,
    power: (base, exponent) => pool.borrow((lease) => straus(lease, [term(base, exponent)])),
    multiPower(bases, exponents) {
      if (bases.length !== exponents.length) throw new RangeError('Each base needs one exponent.');
      const terms = bases.map((base, index) => term(base, at(exponents, index)));
      return product(batchPowers(pool, terms));
    },
    fixedBase(base, bits, uses = USUAL_USES) {
      checkResidue(base, modulus);
      return comb(pool, base, bits, uses);
    },
  };
}
