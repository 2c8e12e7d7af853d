import {
  MalformedError,
  openEnvelope,
  type Address,
  type Envelope,
  type Group,
  type KeyPair,
  type Message,
} from '#crypto-lib';
import * as Type from 'typebox';
import { readLines } from '../json.ts';
import { Base64, Closed, HalfDigest } from '../schema.ts';
import { FinalizationShare } from './codes.ts';

export const EnvelopeSchema = Closed({ ephemeral: Base64, sealed: Base64 });

/** What one code server holds for one card. An envelope of tables has one to a line. */
export const CardTable = Closed({ card: HalfDigest, table: Base64, finalization: FinalizationShare });
export type CardTable = Type.Static<typeof CardTable>;

export function shareAddress(fingerprint: string, dealer: string, trustee: string): Address {
  return { fingerprint, sender: dealer, recipient: trustee, purpose: 'share' };
}

export function tablesAddress(fingerprint: string, server: string): Address {
  return { fingerprint, sender: 'officer', recipient: server, purpose: 'tables' };
}

/** What the officer signs, since the tables pass through the ballot box. */
export function tablesMessage({ fingerprint, recipient }: Address, { ephemeral, sealed }: Envelope): Message {
  return ['tables', fingerprint, recipient, ephemeral, sealed];
}

/** `undefined` if the envelope does not open, or holds something else. */
export async function openTables(
  group: Group,
  given: { recipient: KeyPair; address: Address; envelope: Envelope },
): Promise<CardTable[] | undefined> {
  const contents = await openEnvelope(group, given.recipient, given.address, given.envelope);
  try {
    return contents && readLines(CardTable, contents);
  } catch (error) {
    if (error instanceof MalformedError) return undefined;
    throw error;
  }
}
