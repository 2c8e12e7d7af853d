import { concat, type Bytes } from './bytes.ts';
import type { Random } from './random.ts';

const NONCE_LENGTH = 12;

const importKey = (key: Bytes): Promise<CryptoKey> =>
  crypto.subtle.importKey('raw', key, 'AES-GCM', false, ['encrypt', 'decrypt']);

/** AES-256-GCM: a random nonce, the ciphertext, the tag. */
export async function encipher(key: Bytes, plaintext: Bytes, random: Random): Promise<Bytes> {
  const iv = random.bytes(NONCE_LENGTH);
  return concat([
    iv,
    new Uint8Array(await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, await importKey(key), plaintext)),
  ]);
}

/** The plaintext, or `undefined` if the key is another or anything was altered. */
export async function decipher(key: Bytes, sealed: Bytes): Promise<Bytes | undefined> {
  const parameters = { name: 'AES-GCM', iv: sealed.subarray(0, NONCE_LENGTH) };
  return crypto.subtle.decrypt(parameters, await importKey(key), sealed.subarray(NONCE_LENGTH)).then(
    (plaintext) => new Uint8Array(plaintext),
    () => undefined,
  );
}
