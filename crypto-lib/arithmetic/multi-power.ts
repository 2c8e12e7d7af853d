import { chunks } from '../lists.ts';
import { BUCKET_BATCH, buckets, planBuckets } from './buckets.ts';
import type { Term } from './exponent.ts';
import type { RegisterPool } from './registers.ts';
import { planWindow, straus, STRAUS_BATCH } from './straus.ts';

/** Buckets cost what the longest exponent costs, so only lengths within a factor of 2 share them. */
function byLength(terms: readonly Term[]): Term[][] {
  const classes = new Map<number, Term[]>();
  for (const term of terms) {
    const key = Math.clz32(term.exponent.bits - 1);
    const members = classes.get(key) ?? [];
    members.push(term);
    classes.set(key, members);
  }
  return [...classes.values()];
}

function bucketsPay(terms: readonly Term[]): boolean {
  const meanBits = terms.reduce((sum, { exponent }) => sum + exponent.bits, 0) / terms.length;
  return planBuckets(terms).cost < terms.length * planWindow(meanBits).cost;
}

/** Factors of the terms' product, one for each batch. Batches keep the memory within its budget. */
export function batchPowers(pool: RegisterPool, terms: readonly Term[]): bigint[] {
  const factors: bigint[] = [];
  const rest: Term[] = [];
  for (const batch of byLength(terms).flatMap((members) => chunks(members, BUCKET_BATCH))) {
    if (bucketsPay(batch)) factors.push(pool.borrow((lease) => buckets(lease, batch)));
    else for (const term of batch) rest.push(term);
  }
  for (const batch of chunks(rest, STRAUS_BATCH)) factors.push(pool.borrow((lease) => straus(lease, batch)));
  return factors;
}
