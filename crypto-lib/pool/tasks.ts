import type { KeyPair } from '../elgamal.ts';
import type { PowerProduct, Proof, Statement } from '../proof.ts';
import { verifyProof } from '../proof.ts';
import { sign, type Message } from '../signature.ts';
import { defineTask } from './task.ts';

export const multiPowerTask = defineTask('multi-power', (group, { bases, exponents }: PowerProduct) =>
  group.multiPower(bases, exponents),
);

export const decodeKeysTask = defineTask('decode-keys', (group, texts: readonly string[]) => {
  const keys = texts.map((text) => group.decodeKey(text));
  return keys.every((key) => key !== undefined) ? keys : undefined;
});

export const signTask = defineTask('sign', (group, input: { signer: KeyPair; message: Message }, random) =>
  sign(group, input.signer, input.message, random),
);

export const verifyProofTask = defineTask(
  'verify-proof',
  (group, input: { statement: Statement; proof: Proof }) => verifyProof(group, input.statement, input.proof),
);

export const CRYPTO_TASKS = [multiPowerTask, decodeKeysTask, signTask, verifyProofTask] as const;
