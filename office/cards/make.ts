import { at, chunks, inParallel, mac, range, toHex, utf8, type Runner } from '#crypto-lib';
import {
  canonicalJson,
  compareText,
  fileHash,
  partiesOf,
  signAs,
  tablesAddress,
  tablesMessage,
  UserError,
  writeLines,
  type RecordState,
  type RollCard,
  type Signer,
} from '#election';
import type { Progress } from '#verifier';
import { authorizer, BALLOT_BOX, granted, publish, type Client } from '#voting-server/api';
import type { Vault } from '../folder.ts';
import type { Voter } from '../roll/roll.ts';
import { issueBatchTask, type Batch, type Card } from './issue.ts';

const CARDS_PER_BATCH = 25;
const CARDS_PER_FILE = 1000;
/** The shuffle of a larger box would outgrow the largest file that a ballot box takes. */
const MOST_CARDS_IN_A_DISTRICT = 250_000;

export interface Workshop {
  readonly state: RecordState;
  readonly signer: Signer;
  readonly authorityKey: string;
  readonly vault: Vault;
  readonly box: Client;
  readonly runner: Runner;
  readonly progress?: Progress;
}

/** Which batches in the vault are the election's cards. Once it is written, no other roll is taken. */
interface CardSet {
  readonly name: string;
  readonly batches: number;
}

const batchName = (set: CardSet, index: number): string => `cards-${set.name}/${index}`;

/** The servers see which cards arrive together, so the order of the voters is a secret one, and the same on every run. */
function planBatches(
  { state, signer }: Workshop,
  voters: readonly Voter[],
): { set: CardSet; batches: Voter[][] } {
  const keyed = (label: string, text: string): string =>
    toHex(mac(utf8(signer.secret), label, state.manifest, text));
  const placed = voters
    .map((voter) => ({ voter, place: keyed('card-order', voter.id) }))
    .sort((a, b) => compareText(a.place, b.place));
  const byDistrict = new Map([...state.charter.layouts.keys()].map((district) => [district, [] as Voter[]]));
  for (const { voter } of placed) {
    const own = byDistrict.get(voter.district ?? '');
    if (!own) throw new Error('A voter is in no district of the charter.');
    if (own.push(voter) > MOST_CARDS_IN_A_DISTRICT) {
      throw new UserError(
        `The district ${voter.district ?? ''} has more than ${MOST_CARDS_IN_A_DISTRICT} voters.`,
        'Split it into districts with the same contests, in a new charter. Their totals are added up.',
      );
    }
  }
  const batches = [...byDistrict.values()].flatMap((own) => chunks(own, CARDS_PER_BATCH));
  return {
    set: { name: keyed('card-set', canonicalJson(batches)).slice(0, 16), batches: batches.length },
    batches,
  };
}

async function deliver(
  { state, signer, box, runner }: Workshop,
  { keystores, envelopes }: Batch,
): Promise<void> {
  const tables = state.keys.parameters.codeServers.map(async ({ id }, server) => {
    const envelope = at(envelopes, server);
    return {
      envelope,
      signature: await signAs(signer, tablesMessage(tablesAddress(state.fingerprint, id), envelope), runner),
    };
  });
  const delivery = {
    version: 1 as const,
    group: signer.group.name,
    keystores,
    tables: await Promise.all(tables),
  };
  granted(await box.call(BALLOT_BOX.delivery, delivery, authorizer(signer, 'ballot-box', runner)));
}

/** Makes a card for each voter, delivers the servers' parts, and publishes the roll. Run again, it goes on where it stopped. */
export async function makeCards(shop: Workshop, voters: readonly Voter[]): Promise<void> {
  const { state, signer, vault, runner, authorityKey } = shop;
  const { set, batches } = planBatches(shop, voters);
  const settled = (await vault.read('cards')) as CardSet | undefined;
  if (settled ? settled.name !== set.name : state.find('roll')) {
    throw new UserError(
      'This election’s cards were made from another roll.',
      'Go on with those cards, or start a new election.',
    );
  }
  const envelopeKeys = partiesOf(state.charter.entry, 'code-server').map(({ envelopeKey }) => envelopeKey);
  const roll: RollCard[] = [];
  await inParallel(range(batches.length), runner.size, async (index) => {
    const own = at(batches, index);
    let batch = (await vault.read(batchName(set, index))) as Batch | undefined;
    if (!batch && settled) throw lostBatch();
    if (!batch) {
      const layout = state.layout(at(own, 0).district ?? '');
      const order = {
        fingerprint: state.fingerprint,
        parameters: state.keys.parameters,
        layout,
        authorityKey,
        envelopeKeys,
        voters: own,
      };
      batch = await runner.run(issueBatchTask, signer.group, order);
      await vault.write(batchName(set, index), batch);
    }
    await deliver(shop, batch);
    roll.push(...batch.roll);
    shop.progress?.('Making cards', roll.length, voters.length);
  });
  await vault.write('cards', set);
  const files = chunks(
    roll.sort((a, b) => compareText(a.card, b.card)),
    CARDS_PER_FILE,
  ).map(writeLines);
  await publish(shop, 'roll', { manifest: state.manifest, files: files.map(fileHash) }, files);
}

function lostBatch(): UserError {
  return new UserError(
    'Some cards are missing from the office’s folder.',
    'Put back the whole of its vault folder from a copy.',
  );
}

/** The election's cards, in the order of the voters' ids. */
export async function readCards(vault: Vault): Promise<Card[]> {
  const set = (await vault.read('cards')) as CardSet | undefined;
  if (!set) throw new UserError('This election has no cards yet.', 'Run `urnwright office cards` first.');
  const cards: Card[] = [];
  for (const index of range(set.batches)) {
    const batch = (await vault.read(batchName(set, index))) as Batch | undefined;
    if (!batch) throw lostBatch();
    cards.push(...batch.cards);
  }
  const order = new Intl.Collator('en', { numeric: true });
  return cards.sort((a, b) => order.compare(a.voter.id, b.voter.id));
}
