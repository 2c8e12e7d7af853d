/** The layout of our PKCS#12 files (RFC 7292). Readers throw `MalformedError` for any other. */
import { MalformedError } from '../byte-tree.ts';
import type { Bytes } from '../bytes.ts';
import * as der from './der.ts';
import { SHA_256 } from './rsa-pss.ts';

/** Few, as the password is a strong key. Fixed, so that a file cannot set its reader's work. */
export const ROUNDS = 16;
/** The length of both salts and of the initialisation vector. */
export const SALT_LENGTH = 16;

/** The outer layer: `safe` is the encoded bags, and all that the MAC covers. */
export interface Wrapper {
  readonly safe: Bytes;
  readonly salt: Bytes;
  readonly mac: Bytes;
}

export interface Bags {
  readonly certificate: Bytes;
  readonly salt: Bytes;
  readonly iv: Bytes;
  readonly encryptedKey: Bytes;
}

const DATA = der.oid('1.2.840.113549.1.7.1');
const CERTIFICATE_BAG = der.oid('1.2.840.113549.1.12.10.1.3');
const SHROUDED_KEY_BAG = der.oid('1.2.840.113549.1.12.10.1.2');
const X509_CERTIFICATE = der.oid('1.2.840.113549.1.9.22.1');
const PBES2 = der.oid('1.2.840.113549.1.5.13');
const PBKDF2 = der.oid('1.2.840.113549.1.5.12');
const HMAC_SHA_256 = der.sequence(der.oid('1.2.840.113549.2.9'), der.NULL);
const AES_256_CBC = der.oid('2.16.840.1.101.3.4.1.42');
const ROUND_COUNT = der.integer(BigInt(ROUNDS));
/** Other programs pair a key with its certificate by this attribute. */
const LOCAL_KEY_ID = der.set(
  der.sequence(der.oid('1.2.840.113549.1.9.21'), der.set(der.octets(Uint8Array.of(1)))),
);

const typed = (type: der.Der, bytes: Bytes): der.Der =>
  der.sequence(type, der.explicit(0, der.octets(bytes)));
const bag = (type: der.Der, value: der.Der): der.Der =>
  der.sequence(type, der.explicit(0, value), LOCAL_KEY_ID);

function salt(bytes: Bytes): der.Der {
  if (bytes.length !== SALT_LENGTH)
    throw new MalformedError('a salt or initialisation vector needs 16 bytes');
  return der.octets(bytes);
}

export function writeWrapper(wrapper: Wrapper): der.Der {
  const macData = der.sequence(
    der.sequence(SHA_256, der.octets(wrapper.mac)),
    salt(wrapper.salt),
    ROUND_COUNT,
  );
  return der.sequence(der.integer(3n), typed(DATA, wrapper.safe), macData);
}

export function readWrapper(keystore: Bytes): Wrapper {
  const whole = der.decode(keystore);
  const wrapper = {
    safe: der.content(whole, 1, 1, 0),
    salt: der.content(whole, 2, 1),
    mac: der.content(whole, 2, 0, 1),
  };
  der.expectEncoding(keystore, writeWrapper(wrapper), 'a keystore');
  return wrapper;
}

/** The certificate is public, so only the key is encrypted. */
export function writeBags(bags: Bags): der.Der {
  const derivation = der.sequence(PBKDF2, der.sequence(salt(bags.salt), ROUND_COUNT, HMAC_SHA_256));
  const scheme = der.sequence(PBES2, der.sequence(derivation, der.sequence(AES_256_CBC, salt(bags.iv))));
  const list = der.sequence(
    bag(CERTIFICATE_BAG, typed(X509_CERTIFICATE, bags.certificate)),
    bag(SHROUDED_KEY_BAG, der.sequence(scheme, der.octets(bags.encryptedKey))),
  );
  return der.sequence(typed(DATA, der.encode(list)));
}

export function readBags(safe: Bytes): Bags {
  const list = der.decode(der.content(der.decode(safe), 0, 1, 0));
  const key = der.child(list, 1, 1, 0);
  const parameters = der.child(key, 0, 1);
  const bags = {
    certificate: der.content(list, 0, 1, 0, 1, 0),
    salt: der.content(parameters, 0, 1, 0),
    iv: der.content(parameters, 1, 1),
    encryptedKey: der.content(key, 1),
  };
  der.expectEncoding(safe, writeBags(bags), "a keystore's contents");
  return bags;
}
