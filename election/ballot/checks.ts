import {
  decryptMany,
  fromBase64,
  fromHex,
  verifyProof,
  verifySignature,
  at,
  type Ciphertext,
  type Group,
  type GroupElement,
} from '#crypto-lib';
import { checkCertificate, verifyRsaPss } from '#crypto-lib/pki';
import { optionKey, readTable, type Share } from '../card/codes.ts';
import { cardSubject } from '../card/secrets.ts';
import { isRefusal, refusal, type Refusal } from '../refusal.ts';
import {
  annexHash,
  ballotHash,
  ballotMessage,
  type Annex,
  type Ballot,
  type ConfirmedBallot,
  type Parameters,
  type RollCard,
} from './format.ts';
import { annexStatement, ballotStatement } from './statements.ts';

interface CardKeys {
  readonly codeKey: GroupElement;
  readonly confirmationKey: GroupElement;
  readonly signingKey: Uint8Array<ArrayBuffer>;
}

/** `undefined` unless K and Z are keys and the certificate is the card authority's, for this card and district. */
export async function readCardKeys(
  group: Group,
  parameters: Parameters,
  card: RollCard,
): Promise<CardKeys | undefined> {
  const [codeKey, confirmationKey] = [group.decodeKey(card.codeKey), group.decodeKey(card.confirmationKey)];
  const [certificate, authority] = [fromBase64(card.certificate), fromBase64(parameters.cardAuthority)];
  if (codeKey === undefined || confirmationKey === undefined || !certificate || !authority) return undefined;
  const signingKey = await checkCertificate(
    certificate,
    authority,
    cardSubject(parameters.manifest, card.card, card.district),
  );
  return signingKey && { codeKey, confirmationKey, signingKey };
}

export interface BallotCase {
  readonly parameters: Parameters;
  /** The roll's line for the card that the ballot names. */
  readonly card: RollCard;
  readonly ballot: Ballot;
}

interface CheckedBallot {
  readonly hash: string;
  readonly keys: CardKeys;
  readonly ciphertext: Ciphertext;
}

/** The checks that need no secret. */
export async function checkBallot(
  group: Group,
  { parameters, card, ballot }: BallotCase,
): Promise<CheckedBallot | Refusal> {
  const keys = await readCardKeys(group, parameters, card);
  if (!keys) throw new Error('The roll was not checked.');
  if (ballot.annexes.length !== parameters.codeServers.length) return refusal('wrong-annex');
  const hash = ballotHash(parameters.manifest, ballot);
  const signature = fromBase64(ballot.signature);
  if (!signature || !(await verifyRsaPss(keys.signingKey, fromHex(hash), signature)))
    return refusal('bad-signature');
  const [c1, c2] = [group.decodeKey(ballot.c1), group.decode(ballot.c2)];
  if (c1 === undefined || c2 === undefined) return refusal('not-in-group');
  const statement = ballotStatement(group, parameters.manifest, card.card, { c1, c2 });
  return verifyProof(group, statement, ballot.proof)
    ? { hash, keys, ciphertext: { c1, c2 } }
    : refusal('bad-ballot-proof');
}

export interface AnnexCase extends BallotCase {
  readonly annex: Annex;
  readonly server: number;
  readonly codeSecrets: readonly bigint[];
  /** The group of each slot in the card's district. */
  readonly slots: readonly number[];
  readonly table: Uint8Array;
}

/** A code server's checks of a ballot. They give its share of each selected option's code. */
export async function checkAnnex(group: Group, given: AnnexCase): Promise<Share[] | Refusal> {
  const { parameters, ballot, annex, server, slots } = given;
  const checked = await checkBallot(group, given);
  if (isRefusal(checked)) return checked;
  if (annexHash(annex) !== ballot.annexes[server]) return refusal('wrong-annex');
  if (annex.d.length !== slots.length) return refusal('wrong-slot-count');
  const [d0, d] = [group.decodeKey(annex.d0), annex.d.map((text) => group.decode(text))];
  if (d0 === undefined || !d.every((value) => value !== undefined)) return refusal('not-in-group');
  const claim = {
    card: ballot.card,
    codeKey: checked.keys.codeKey,
    ciphertext: checked.ciphertext,
    server,
    partialCodes: { d0, d },
  };
  if (!verifyProof(group, annexStatement(group, parameters, claim), annex.proof))
    return refusal('bad-annex-proof');
  const partialCodes = decryptMany(group, given.codeSecrets, { d0, d });
  if (new Set(partialCodes).size !== partialCodes.length) return refusal('repeated-option');
  // The proof covers only the partial codes' product, so each must be in the table under its slot's group.
  const table = readTable(given.table);
  const shares = partialCodes.map((code, slot) =>
    table.get(optionKey(parameters.manifest, ballot.card, at(slots, slot), code)),
  );
  return shares.every((share) => share !== undefined) ? shares : refusal('unknown-option');
}

export interface ConfirmationCase {
  readonly parameters: Parameters;
  readonly card: RollCard;
  readonly confirmed: ConfirmedBallot;
}

/** A confirmed ballot counts only with the acceptance of every code server, since one of them may be the honest one. */
export async function checkConfirmedBallot(
  group: Group,
  { parameters, card, confirmed }: ConfirmationCase,
): Promise<Refusal | undefined> {
  const checked = await checkBallot(group, { parameters, card, ballot: confirmed.ballot });
  if (isRefusal(checked)) return checked;
  const acceptance = ballotMessage('acceptance', parameters.manifest, checked.hash);
  const accepted =
    confirmed.acceptances.length === parameters.codeServers.length &&
    parameters.codeServers.every(({ signingKey }, server) =>
      verifySignature(group, signingKey, acceptance, at(confirmed.acceptances, server)),
    );
  if (!accepted) return refusal('missing-acceptance');
  const confirmation = ballotMessage('confirmation', parameters.manifest, checked.hash);
  return verifySignature(group, checked.keys.confirmationKey, confirmation, confirmed.confirmation)
    ? undefined
    : refusal('bad-confirmation');
}
