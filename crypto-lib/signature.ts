import type { KeyPair } from './elgamal.ts';
import { SHORT_BITS, type Group, type GroupElement } from './group.ts';
import type { Hashable } from './hash.ts';
import { prove, schnorrStatement, verifyProof, type Proof, type Statement } from './proof.ts';
import type { Random } from './random.ts';

/** What is signed: a purpose, so that no signature serves two, and the values. */
export type Message = readonly [purpose: string, ...values: Hashable[]];

export function signatureStatement(group: Group, key: GroupElement, message: Message): Statement {
  return schnorrStatement(group, 'signature', message, key, SHORT_BITS);
}

/** A Schnorr proof of the signing key, with the message as its context. */
export function sign(group: Group, signer: KeyPair, message: Message, random: Random): Proof {
  return prove(group, signatureStatement(group, signer.key, message), [signer.secret], random);
}

export function verifySignature(
  group: Group,
  key: GroupElement,
  message: Message,
  signature: Proof,
): boolean {
  return verifyProof(group, signatureStatement(group, key, message), signature);
}
