import { equalBytes, type Bytes } from '../bytes.ts';
import { randomBits, type Random } from '../random.ts';
import {
  authorityBody,
  holderBody,
  publicKeyIn,
  readAuthority,
  readHolder,
  SERIAL_BITS,
  withSignature,
  type Authority,
} from './certificate-profile.ts';
import * as der from './der.ts';
import type { Subject } from './name.ts';
import type { RsaKeyPair } from './rsa-key.ts';
import { signRsaPss, verifyRsaPss } from './rsa-pss.ts';

/** Random, so that it does not tell in which order certificates were made. */
function drawSerial(random: Random): bigint {
  return (1n << BigInt(SERIAL_BITS - 1)) | randomBits(SERIAL_BITS - 1, random);
}

async function signBody(body: der.Der, { privateKey, publicKey }: RsaKeyPair): Promise<Bytes> {
  const signed = der.encode(body);
  const signature = await signRsaPss(privateKey, signed);
  // A mixed-up key would otherwise come to light only after the cards are printed.
  if (!(await verifyRsaPss(publicKey, signed, signature)))
    throw new Error("The private key is not the authority's.");
  return der.encode(withSignature(body, signature));
}

/** A self-signed X.509 certificate that does not expire. */
export async function makeAuthority(
  key: RsaKeyPair,
  subject: Subject,
  notBefore: Date,
  random: Random,
): Promise<Bytes> {
  return signBody(authorityBody(drawSerial(random), { subject, publicKey: key.publicKey, notBefore }), key);
}

/** It takes the authority's validity, so that it does not tell when it was made. */
export async function issueCertificate(
  authority: { readonly certificate: Bytes; readonly privateKey: Bytes },
  subject: Subject,
  publicKey: Bytes,
  random: Random,
): Promise<Bytes> {
  const issuer = readAuthority(authority.certificate);
  const key = { privateKey: authority.privateKey, publicKey: issuer.publicKey };
  return signBody(holderBody(drawSerial(random), issuer, { subject, publicKey }), key);
}

/** Whether `makeAuthority` could have made this, signature included. */
export async function checkAuthority(certificate: Bytes): Promise<boolean> {
  const parsed = der.unlessMalformed(() => readAuthority(certificate));
  return parsed !== undefined && verifyRsaPss(parsed.publicKey, parsed.signed, parsed.signature);
}

let lastRead: { readonly certificate: Bytes; readonly issuer: Authority | undefined } | undefined;

/** A whole roll has one authority, so the last one is kept. */
function issuerIn(certificate: Bytes): Authority | undefined {
  if (!lastRead || !equalBytes(lastRead.certificate, certificate)) {
    const issuer = der.unlessMalformed(() => readAuthority(certificate));
    lastRead = { certificate: Uint8Array.from(certificate), issuer };
  }
  return lastRead.issuer;
}

/**
 * The holder's public key, if `issueCertificate` could have made this for that authority and subject.
 * No clock is read. The authority's own signature is left to `checkAuthority`, once for all its certificates.
 */
export async function checkCertificate(
  certificate: Bytes,
  authority: Bytes,
  subject: Subject,
): Promise<Bytes | undefined> {
  const issuer = issuerIn(authority);
  const parsed = issuer && der.unlessMalformed(() => readHolder(certificate, issuer, subject));
  if (!parsed) return undefined;
  return (await verifyRsaPss(issuer.publicKey, parsed.signed, parsed.signature))
    ? parsed.publicKey
    : undefined;
}

/** The public key in a certificate that has passed `checkCertificate` before. */
export function uncheckedCertificateKey(certificate: Bytes): Bytes {
  return publicKeyIn(der.decode(certificate));
}
