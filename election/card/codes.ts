import {
  at,
  digest,
  equalBytes,
  fromHex,
  mac,
  randomIndex,
  range,
  toHex,
  concat,
  type Bytes,
  type GroupElement,
  type Random,
} from '#crypto-lib';
import * as Type from 'typebox';
import { compareText } from '../json.ts';
import { Closed, HalfDigest, Pattern } from '../schema.ts';

export const OPTION_DIGITS = 4;
export const FINALIZATION_DIGITS = 8;

const Mac = Pattern('^[0-9a-f]{16}$', '16 hexadecimal digits');

/** One code server's additive share of a code, under the key by which it is looked up. */
export const OptionShare = Closed({ key: HalfDigest, share: Pattern('^\\d{4}$', '4 digits'), mac: Mac });
export const FinalizationShare = Closed({
  key: HalfDigest,
  share: Pattern('^\\d{8}$', '8 digits'),
  mac: Mac,
});
export type Share = Type.Static<typeof OptionShare>;

export function drawCode(digits: number, random: Random): string {
  return String(randomIndex(10 ** digits, random)).padStart(digits, '0');
}

/** The sum modulo 10^digits. A check line's code is the sum of its options', and a code that of its shares. */
export function addCodes(codes: readonly string[]): string {
  const digits = at(codes, 0).length;
  return String(codes.reduce((sum, code) => sum + Number(code), 0) % 10 ** digits).padStart(digits, '0');
}

/** Uniform shares that add up to the code. */
export function splitCode(code: string, count: number, random: Random): string[] {
  const drawn = range(count - 1).map(() => drawCode(code.length, random));
  const modulus = 10 ** code.length;
  const last = drawn.reduce((rest, share) => (rest + modulus - Number(share)) % modulus, Number(code));
  return [...drawn, String(last).padStart(code.length, '0')];
}

export function optionKey(manifest: string, card: string, group: number, partialCode: GroupElement): string {
  return digest('code', manifest, card, group, partialCode).slice(0, 32);
}

export function finalizationKey(manifest: string, card: string): string {
  return digest('finalization', manifest, card).slice(0, 32);
}

/**
 * Without the MAC a server could add 1 to one share, take 1 from another, and learn from the
 * voter's confirming that both options are in one line.
 */
export function authenticateShare(macKey: Bytes, server: string, key: string, share: string): Share {
  return { key, share, mac: toHex(mac(macKey, 'share', server, key, share).subarray(0, 8)) };
}

export function isAuthentic(macKey: Bytes, server: string, given: Share): boolean {
  return equalBytes(
    fromHex(authenticateShare(macKey, server, given.key, given.share).mac),
    fromHex(given.mac),
  );
}

/** A key of 16 bytes, the four digits as 2, and a MAC of 8. */
export const TABLE_ROW_BYTES = 26;

/** Sorted by key, so that a row's place says nothing of its option. */
export function writeTable(shares: readonly Share[]): Bytes {
  const sorted = [...shares].sort((a, b) => compareText(a.key, b.key));
  return concat(sorted.map((row) => fromHex(row.key + row.share + row.mac)));
}

export function readTable(table: Uint8Array): Map<string, Share> {
  const rows = range(table.length / TABLE_ROW_BYTES).map((row) =>
    toHex(table.subarray(row * TABLE_ROW_BYTES, (row + 1) * TABLE_ROW_BYTES)),
  );
  return new Map(
    rows.map((row) => [
      row.slice(0, 32),
      { key: row.slice(0, 32), share: row.slice(32, 36), mac: row.slice(36) },
    ]),
  );
}
