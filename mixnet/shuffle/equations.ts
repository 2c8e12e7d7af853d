import { at, mod, randomBits, type GroupElement, type Random } from '#crypto-lib';
import type { ShuffleCheck, ShuffleRefusal } from './checks.ts';
import { innerProduct } from './exponents.ts';
import type { Commitment, Reply } from './messages.ts';
import type { Parallel } from './parallel.ts';
import type { Statement } from './transcript.ts';

/** A statement and its proof, with all that the oracle derives from them. */
export interface Transcript extends Statement, Commitment, Reply {
  readonly h: readonly GroupElement[];
  readonly u: readonly GroupElement[];
  readonly e: readonly bigint[];
  readonly v: bigint;
}

/** Holds if `image^v * commitment` is the product of `opening`. */
export interface Equation {
  readonly check: ShuffleCheck;
  readonly name: string;
  readonly image: GroupElement;
  readonly commitment: GroupElement;
  readonly opening: readonly GroupElement[];
}

/** A false link survives the folding of the chain once in 2^128 tries. */
const WEIGHT_BITS = 128;

async function commitmentOpening(
  parallel: Parallel,
  { h, u, e, APrime, kA, kE }: Transcript,
): Promise<Equation> {
  const [image, ...opening] = await Promise.all([
    parallel.multiPower(u, e),
    parallel.power(parallel.group.g, kA),
    parallel.multiPower(h, kE),
  ]);
  return { check: 'commitment-opening', name: 'A', image, commitment: APrime, opening };
}

/**
 * The product of all links' equations, each raised to a weight that the prover cannot foresee.
 * This is sound only in a group of prime order, so only after the membership checks.
 */
async function chain(
  parallel: Parallel,
  { h, B, BPrime, kB, kE }: Transcript,
  random: Random,
): Promise<Equation> {
  const { g, q } = parallel.group;
  const weights = B.map(() => randomBits(WEIGHT_BITS, random));
  const previous = [at(h, 0), ...B.slice(0, -1)];
  const [image, commitment, ...opening] = await Promise.all([
    parallel.multiPower(B, weights),
    parallel.multiPower(BPrime, weights),
    parallel.power(g, innerProduct(weights, kB) % q),
    parallel.multiPower(
      previous,
      weights.map((weight, index) => (weight * at(kE, index)) % q),
    ),
  ]);
  return { check: 'chain', name: 'B', image, commitment, opening };
}

async function commitmentProduct(parallel: Parallel, { h, u, CPrime, kC }: Transcript): Promise<Equation> {
  const { group } = parallel;
  const [dividend, divisor, ...opening] = await Promise.all([
    parallel.product(u),
    parallel.product(h),
    parallel.power(group.g, kC),
  ]);
  const image = group.multiply(dividend, group.inverse(divisor));
  return { check: 'commitment-product', name: 'C', image, commitment: CPrime, opening };
}

async function chainEnd(parallel: Parallel, { h, e, B, DPrime, kD }: Transcript): Promise<Equation> {
  const { group } = parallel;
  const product = e.reduce((total, factor) => (total * factor) % group.q, 1n);
  const [reciprocal, ...opening] = await Promise.all([
    parallel.power(at(h, 0), mod(-product, group.q)),
    parallel.power(group.g, kD),
  ]);
  const image = group.multiply(at(B, B.length - 1), reciprocal);
  return { check: 'chain-end', name: 'D', image, commitment: DPrime, opening };
}

async function reEncryption(
  parallel: Parallel,
  { key, input, output, e, FPrime, kE, kF }: Transcript,
  column: 0 | 1,
): Promise<Equation> {
  const { g, q } = parallel.group;
  const [image, ...opening] = await Promise.all([
    parallel.multiPower(input[column], e),
    parallel.power(column === 0 ? g : key, mod(-kF, q)),
    parallel.multiPower(output[column], kE),
  ]);
  return { check: 're-encryption', name: `F[${column}]`, image, commitment: FPrime[column], opening };
}

export function equations(parallel: Parallel, transcript: Transcript, random: Random): Promise<Equation[]> {
  return Promise.all([
    commitmentOpening(parallel, transcript),
    chain(parallel, transcript, random),
    commitmentProduct(parallel, transcript),
    chainEnd(parallel, transcript),
    reEncryption(parallel, transcript, 0),
    reEncryption(parallel, transcript, 1),
  ]);
}

/** The refusal for the first equation that does not hold, if there is one. */
export async function checkEquations(
  parallel: Parallel,
  transcript: Transcript,
  random: Random,
): Promise<ShuffleRefusal | undefined> {
  const { group } = parallel;
  for (const { check, name, image, commitment, opening } of await equations(parallel, transcript, random)) {
    if (group.multiply(await parallel.power(image, transcript.v), commitment) !== group.product(opening)) {
      return { ok: false, check, detail: `the proof does not satisfy equation ${name}` };
    }
  }
  return undefined;
}
