import { createCipheriv, createHash } from 'node:crypto';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest();
export const doubleSha256 = (...parts) => new Uint8Array(sha256(sha256(Buffer.concat(parts))));
export const counterBytes = (counter) =>
  new Uint8Array(Buffer.from(BigInt.asUintN(128, counter).toString(16).padStart(32, '0'), 'hex').reverse());

/** Fortuna's generator on node:crypto, in a given state. */
export function modelGenerator(key = new Uint8Array(32), counter = 0n) {
  function stream(length) {
    const blocks = Array.from({ length: Math.ceil(length / 16) }, () => counterBytes(counter++));
    return new Uint8Array(createCipheriv('aes-256-ecb', key, null).update(Buffer.concat(blocks))).slice(
      0,
      length,
    );
  }
  return {
    reseed(seed) {
      key = doubleSha256(key, seed);
      counter++;
    },
    bytes(length) {
      const output = stream(length);
      key = stream(32);
      return output;
    },
  };
}
