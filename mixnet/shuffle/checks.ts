import { MalformedError } from '#crypto-lib';

/** Every way in which a shuffle can be refused. docs/shuffle.md defines each. */
export const SHUFFLE_CHECKS = [
  'missing-file',
  'setting',
  'layout',
  'element',
  'exponent',
  'public-key',
  'output-copy',
  'commitment-opening',
  'chain',
  'commitment-product',
  'chain-end',
  're-encryption',
] as const;

export type ShuffleCheck = (typeof SHUFFLE_CHECKS)[number];

export interface ShuffleRefusal {
  readonly ok: false;
  readonly check: ShuffleCheck;
  readonly detail: string;
}

/** A file that failed a check. The prover lets it through; the verifiers turn it into a refusal. */
export class BadFileError extends MalformedError {
  readonly check: ShuffleCheck;

  constructor(check: ShuffleCheck, path: string, cause: string) {
    super(`${path}: ${cause}`);
    this.check = check;
  }
}

/** Any other error, such as a worker's death, says nothing about the proof and so is thrown again. */
export function refuseBadFile(error: unknown): ShuffleRefusal {
  if (error instanceof BadFileError) return { ok: false, check: error.check, detail: error.message };
  throw error;
}
