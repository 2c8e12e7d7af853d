export const LIMB_BITS = 28;
const LIMB_DIGITS = LIMB_BITS / 4;

/** Moves integers to and from a fixed number of limbs, lowest first, from the word at `start` on. */
export interface LimbCodec {
  /** The value must fit and not be negative. */
  write(words: Uint32Array, start: number, value: bigint): void;
  read(words: Uint32Array, start: number): bigint;
}

const DIGIT_CODES = new TextEncoder().encode('0123456789abcdef');

/** Hexadecimal text is the only way into and out of a `bigint` in linear time; a limb is 7 digits. */
export function limbCodec(limbs: number): LimbCodec {
  const text = new Uint8Array(limbs * LIMB_DIGITS);
  const decoder = new TextDecoder();
  return {
    write(words, start, value) {
      const digits = value.toString(16);
      for (let index = 0; index < limbs; index++) {
        const end = digits.length - index * LIMB_DIGITS;
        let limb = 0;
        for (let place = Math.max(0, end - LIMB_DIGITS); place < end; place++) {
          // '0' is 0x30 and 'a' is 0x61. A branch here would be mispredicted half the time.
          const code = digits.charCodeAt(place);
          limb = (limb << 4) | ((code & 15) + 9 * (code >> 6));
        }
        words[start + index] = limb;
      }
    },
    read(words, start) {
      let place = text.length;
      for (let index = 0; index < limbs; index++) {
        const limb = words[start + index] ?? 0;
        for (let shift = 0; shift < LIMB_BITS; shift += 4)
          text[--place] = DIGIT_CODES[(limb >> shift) & 15] ?? 0;
      }
      return BigInt(`0x${decoder.decode(text)}`);
    },
  };
}
