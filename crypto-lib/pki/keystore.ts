import { concat, equalBytes, type Bytes } from '../bytes.ts';
import { pbkdf2, sha256 } from '../hash.ts';
import { at } from '../lists.ts';
import type { Random } from '../random.ts';
import * as der from './der.ts';
import { readBags, readWrapper, ROUNDS, SALT_LENGTH, writeBags, writeWrapper } from './keystore-profile.ts';

interface Contents {
  readonly privateKey: Bytes;
  readonly certificate: Bytes;
}

/** So few rounds would not protect a password that a person chose. */
const STRONG_PASSWORD = /^[0-9a-f]{64}$/i;
const HASH_BLOCK = 64;
/** RFC 7292's diversifier for a MAC key. */
const MAC_PURPOSE = 3;

function repeatToWholeBlocks(bytes: Uint8Array): Bytes {
  const length = HASH_BLOCK * Math.ceil(bytes.length / HASH_BLOCK);
  return Uint8Array.from({ length }, (_, index) => at(bytes, index % bytes.length));
}

/** RFC 7292, appendix B, for a key of one hash's length and a password of ASCII. */
function macKey(password: string, salt: Bytes): Bytes {
  const terminatedUtf16 = Uint8Array.from(
    Array.from(`${password}\0`).flatMap((letter) => [0, letter.charCodeAt(0)]),
  );
  let key = concat([Uint8Array.of(MAC_PURPOSE), salt, terminatedUtf16].map(repeatToWholeBlocks));
  for (let round = 0; round < ROUNDS; round++) key = sha256(key);
  return key;
}

async function keystoreMac(password: string, salt: Bytes, safe: Bytes): Promise<Bytes> {
  const hmac = { name: 'HMAC', hash: 'SHA-256' };
  const key = await crypto.subtle.importKey('raw', macKey(password, salt), hmac, false, ['sign']);
  return new Uint8Array(await crypto.subtle.sign(hmac, key, safe));
}

async function cipherKey(password: string, salt: Bytes): Promise<CryptoKey> {
  return crypto.subtle.importKey('raw', await pbkdf2(password, salt, ROUNDS), 'AES-CBC', false, [
    'encrypt',
    'decrypt',
  ]);
}

/** A PKCS#12 file. The password must be a random key of 64 hexadecimal digits. */
export async function writeKeystore(contents: Contents, password: string, random: Random): Promise<Bytes> {
  if (!STRONG_PASSWORD.test(password))
    throw new RangeError("A keystore's password needs 64 hexadecimal digits.");
  const [salt, iv, macSalt] = [
    random.bytes(SALT_LENGTH),
    random.bytes(SALT_LENGTH),
    random.bytes(SALT_LENGTH),
  ];
  const key = await cipherKey(password, salt);
  const encryptedKey = new Uint8Array(
    await crypto.subtle.encrypt({ name: 'AES-CBC', iv }, key, contents.privateKey),
  );
  const safe = der.encode(writeBags({ certificate: contents.certificate, salt, iv, encryptedKey }));
  return der.encode(writeWrapper({ safe, salt: macSalt, mac: await keystoreMac(password, macSalt, safe) }));
}

/** The contents, or `undefined` unless `writeKeystore` could have made this file with this password. */
export async function openKeystore(keystore: Bytes, password: string): Promise<Contents | undefined> {
  const wrapper = der.unlessMalformed(() => readWrapper(keystore));
  if (!wrapper || !STRONG_PASSWORD.test(password)) return undefined;
  if (!equalBytes(wrapper.mac, await keystoreMac(password, wrapper.salt, wrapper.safe))) return undefined;
  const bags = der.unlessMalformed(() => readBags(wrapper.safe));
  if (!bags) return undefined;
  const key = await cipherKey(password, bags.salt);
  return crypto.subtle.decrypt({ name: 'AES-CBC', iv: bags.iv }, key, bags.encryptedKey).then(
    (privateKey) => ({ privateKey: new Uint8Array(privateKey), certificate: bags.certificate }),
    () => undefined,
  );
}
