import { MalformedError } from '../byte-tree.ts';
import { bitLength, bytesToInteger, type Bytes } from '../bytes.ts';
import { sha256 } from '../hash.ts';
import * as der from './der.ts';
import { readName, writeName, type Subject } from './name.ts';
import { readPublicKey } from './rsa-key.ts';
import { RSA_PSS_ALGORITHM } from './rsa-pss.ts';
import { readNotBefore, writeValidity } from './validity.ts';

/** The longest positive integer of 16 bytes. */
export const SERIAL_BITS = 127;

/** What an authority puts into its own certificate and into each that it issues. */
export interface Authority {
  readonly subject: Subject;
  readonly publicKey: Bytes;
  readonly notBefore: Date;
}

/** The party that a certificate is for. */
export interface Holder {
  readonly subject: Subject;
  readonly publicKey: Bytes;
}

const VERSION_3 = der.explicit(0, der.integer(2n));
const BASIC_CONSTRAINTS = der.oid('2.5.29.19');
const KEY_USAGE = der.oid('2.5.29.15');
const SUBJECT_KEY_IDENTIFIER = der.oid('2.5.29.14');
const AUTHORITY_KEY_IDENTIFIER = der.oid('2.5.29.35');
const DIGITAL_SIGNATURE = der.bits(Uint8Array.of(0b1000_0000), 7);
const KEY_CERT_SIGN = der.bits(Uint8Array.of(0b0000_0100), 2);

const critical = (id: der.Der, value: der.Der): der.Der =>
  der.sequence(id, der.TRUE, der.octets(der.encode(value)));
const optional = (id: der.Der, value: der.Der): der.Der => der.sequence(id, der.octets(der.encode(value)));

/** RFC 7093's first method. */
const keyIdentifier = (publicKey: Bytes): Bytes =>
  sha256(der.bitContent(der.decode(publicKey), 1)).slice(0, 20);

function body(serial: bigint, issuer: Authority, holder: Holder, extensions: readonly der.Der[]): der.Der {
  if (bitLength(serial) !== SERIAL_BITS) throw new MalformedError('a serial number needs 127 bits');
  return der.sequence(
    VERSION_3,
    der.integer(serial),
    RSA_PSS_ALGORITHM,
    writeName(issuer.subject),
    writeValidity(issuer.notBefore),
    writeName(holder.subject),
    readPublicKey(holder.publicKey),
    der.explicit(3, der.sequence(...extensions)),
  );
}

/** The signed part of the certificate of an authority, which may issue certificates to no other authority. */
export function authorityBody(serial: bigint, authority: Authority): der.Der {
  return body(serial, authority, authority, [
    critical(BASIC_CONSTRAINTS, der.sequence(der.TRUE, der.integer(0n))),
    critical(KEY_USAGE, KEY_CERT_SIGN),
    optional(SUBJECT_KEY_IDENTIFIER, der.octets(keyIdentifier(authority.publicKey))),
  ]);
}

/** The signed part of a certificate for signing messages. */
export function holderBody(serial: bigint, authority: Authority, holder: Holder): der.Der {
  return body(serial, authority, holder, [
    critical(BASIC_CONSTRAINTS, der.sequence()),
    critical(KEY_USAGE, DIGITAL_SIGNATURE),
    optional(
      AUTHORITY_KEY_IDENTIFIER,
      der.sequence(der.implicitOctets(0, keyIdentifier(authority.publicKey))),
    ),
  ]);
}

export function withSignature(signed: der.Der, signature: Bytes): der.Der {
  return der.sequence(signed, RSA_PSS_ALGORITHM, der.bits(signature));
}

/** A certificate that has the profile's form. Its signature is not checked yet. */
export interface Parsed {
  readonly publicKey: Bytes;
  readonly signed: Bytes;
  readonly signature: Bytes;
}

export const publicKeyIn = (certificate: der.Der): Bytes => der.encode(der.child(certificate, 0, 6));

function read(certificate: Bytes, expected: (serial: bigint, publicKey: Bytes) => der.Der): Parsed {
  const whole = der.decode(certificate);
  const found = der.child(whole, 0);
  const publicKey = publicKeyIn(whole);
  const signature = der.bitContent(whole, 2);
  const signed = expected(bytesToInteger(der.content(found, 1)), publicKey);
  der.expectEncoding(certificate, withSignature(signed, signature), 'a certificate');
  return { publicKey, signed: der.encode(signed), signature };
}

/** Throws `MalformedError` unless the certificate has the form of an authority's. */
export function readAuthority(certificate: Bytes): Parsed & Authority {
  const found = der.child(der.decode(certificate), 0);
  const stated = { subject: readName(der.child(found, 5)), notBefore: readNotBefore(der.child(found, 4)) };
  return {
    ...stated,
    ...read(certificate, (serial, publicKey) => authorityBody(serial, { ...stated, publicKey })),
  };
}

/** Throws `MalformedError` unless the certificate has the form of one from this authority to this subject. */
export function readHolder(certificate: Bytes, authority: Authority, subject: Subject): Parsed {
  return read(certificate, (serial, publicKey) => holderBody(serial, authority, { subject, publicKey }));
}
