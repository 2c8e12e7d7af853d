import { fromBase64, integerToBytes, toBase64, type Bytes } from './bytes.ts';
import { decipher, encipher } from './cipher.ts';
import { keyPair, shortExponent, type KeyPair } from './elgamal.ts';
import type { Group, GroupElement } from './group.ts';
import { kdf } from './hash.ts';
import type { Random } from './random.ts';

/** Hashed ElGamal with AES-256-GCM. It does not prove who sent it: the sender signs it. */
export interface Envelope {
  readonly ephemeral: string;
  readonly sealed: string;
}

/** Bound into the key, so that an envelope opens nowhere else. */
export interface Address {
  readonly fingerprint: string;
  readonly sender: string;
  readonly recipient: string;
  readonly purpose: string;
}

function envelopeKey(
  group: Group,
  shared: GroupElement,
  ephemeral: GroupElement,
  key: GroupElement,
  to: Address,
): Bytes {
  const secret = integerToBytes(shared, group.byteLength);
  return kdf(secret, 32, 'envelope', to.fingerprint, to.sender, to.recipient, to.purpose, ephemeral, key);
}

export async function sealEnvelope(
  group: Group,
  recipientKey: GroupElement,
  address: Address,
  contents: Bytes,
  random: Random,
): Promise<Envelope> {
  const ephemeral = keyPair(group, shortExponent(random));
  const key = envelopeKey(
    group,
    group.secretPower(recipientKey, ephemeral.secret),
    ephemeral.key,
    recipientKey,
    address,
  );
  return { ephemeral: group.encode(ephemeral.key), sealed: toBase64(await encipher(key, contents, random)) };
}

export async function openEnvelope(
  group: Group,
  recipient: KeyPair,
  address: Address,
  envelope: Envelope,
): Promise<Bytes | undefined> {
  const ephemeral = group.decodeKey(envelope.ephemeral);
  const sealed = fromBase64(envelope.sealed);
  if (ephemeral === undefined || !sealed) return undefined;
  return decipher(
    envelopeKey(group, group.secretPower(ephemeral, recipient.secret), ephemeral, recipient.key, address),
    sealed,
  );
}
