import type { Terms } from '../terms.ts';
import type { Body, Entry } from './entry.ts';

/** The charter as its amendments leave it. */
export interface InForce {
  readonly terms: Terms;
  readonly notices: readonly { readonly time: string; readonly text: string }[];
  /** By contest, the ids of its withdrawn candidates. */
  readonly withdrawn: ReadonlyMap<string, readonly string[]>;
  /** By contest, the reason. */
  readonly annulled: ReadonlyMap<string, string>;
  /** The reason, if the election is cancelled. */
  readonly cancelled?: string;
  readonly booth: Body<'charter'>['booth'];
}

function amend(before: InForce, { body: { time, change } }: Entry<'amendment'>): InForce {
  switch (change.type) {
    case 'deadline':
      return { ...before, terms: { ...before.terms, closes: change.closes } };
    case 'notice':
      return { ...before, notices: [...before.notices, { time, text: change.text }] };
    case 'withdrawal': {
      const own = [...(before.withdrawn.get(change.contest) ?? []), change.candidate];
      return { ...before, withdrawn: new Map(before.withdrawn).set(change.contest, own) };
    }
    case 'annulment':
      return { ...before, annulled: new Map(before.annulled).set(change.contest, change.reason) };
    case 'cancellation':
      return { ...before, cancelled: change.reason };
    case 'booth':
      return { ...before, booth: change.files };
  }
}

/** The caller has checked the amendments' signatures, and that their numbers run from 1. */
export function inForce({ body }: Entry<'charter'>, amendments: readonly Entry<'amendment'>[]): InForce {
  const chartered = {
    terms: body.terms,
    booth: body.booth,
    notices: [],
    withdrawn: new Map(),
    annulled: new Map(),
  };
  return amendments.reduce<InForce>(amend, chartered);
}
