import {
  boxesHash,
  draftEntry,
  dueFrom,
  ensure,
  entryId,
  hasReached,
  signerIn,
  stageOf,
  UserError,
  type Credentials,
  type Kind,
  type RecordState,
} from '#election';
import {
  followShuffles,
  isFinal,
  liveRecord,
  RecordReader,
  type Chain,
  type CheckedRecord,
  type Tools,
} from '#verifier';
import { publish, type Client } from '#voting-server/api';
import { deal, drill, rebuildShare } from './ceremony.ts';
import { decrypt, shuffle, type Made } from './counting.ts';
import { enterBoxes, enterDeal, type JournalStore } from './journal.ts';

export interface TrusteeSettings extends Tools {
  readonly credentials: Credentials;
  readonly fingerprint: string;
  readonly box: Client;
  readonly journal: JournalStore;
  /** The boxes' hash as the other trustees told it, for a trustee whose journal is lost. */
  readonly comparedBoxes?: string;
}

export interface Outcome {
  /** The entries that were made, and that the record now holds. */
  readonly done: readonly Kind[];
  readonly state: RecordState;
  /** Present once the boxes are sealed. */
  readonly chain?: Chain;
}

type Step = Made<Kind> & { readonly kind: Kind };

/** One trustee at work on one election. It checks the record itself before every step. */
export class Trustee {
  readonly #settings: TrusteeSettings;
  readonly #reader: RecordReader;
  #chain: Chain | undefined;

  constructor(settings: TrusteeSettings) {
    this.#settings = settings;
    this.#reader = new RecordReader(settings);
  }

  /** Takes every step that is due now. */
  async takeSteps(): Promise<Outcome> {
    const done: Kind[] = [];
    for (let record = await this.#read(); ;) {
      const step = await this.#next(record);
      if (!step) return { done, state: record.state, chain: this.#chain };
      record = await this.#publish(record.state, step);
      done.push(step.kind);
    }
  }

  /** Proves once more that the saved key still gives the share. */
  async drillAgain(): Promise<Outcome> {
    const { credentials, random } = this.#settings;
    const { state } = await this.#read();
    if (!hasReached(state, 'drilling'))
      throw new UserError('There is no share to drill with yet.', 'Run `urnwright trustee step` first.');
    await this.#publish(state, {
      kind: 'drill',
      body: await drill(state, signerIn(state.charter.entry, credentials), random),
      files: [],
    });
    return { done: ['drill'], state };
  }

  async #read(): Promise<CheckedRecord> {
    return this.#reader.read(await liveRecord(this.#settings.box));
  }

  async #publish(state: RecordState, { kind, body, files }: Step): Promise<CheckedRecord> {
    const { box, credentials, runner, journal } = this.#settings;
    const signer = signerIn(state.charter.entry, credentials);
    const id = entryId(state.fingerprint, draftEntry(signer, kind, body));
    if (kind === 'deal') await enterDeal(journal, signer, id);
    await publish({ box, signer, runner }, kind, body, files);
    const record = await this.#read();
    ensure(
      record.state.ids.has(id),
      'log',
      `the ballot box took the ${kind} of ${signer.id}, and left it out of the record`,
    );
    return record;
  }

  async #next(record: CheckedRecord): Promise<Step | undefined> {
    const { state } = record;
    const { credentials, random } = this.#settings;
    const signer = signerIn(state.charter.entry, credentials);
    const kind = dueFrom(state, signer.id);
    if (kind === 'deal') return { kind, body: await deal(state, signer, random), files: [] };
    if (kind === 'drill') return { kind, body: await drill(state, signer, random), files: [] };
    if (kind === 'endorsement') {
      await rebuildShare(state, signer);
      return { kind, body: { manifest: state.manifest }, files: [] };
    }
    if (stageOf(state).name !== 'counting') return undefined;

    const chain = (this.#chain = await followShuffles(record, this.#settings, this.#chain));
    if (!isFinal(state, chain)) {
      const own = state.all('shuffle').filter(({ entry }) => entry.author === signer.id);
      const tried = own.some(({ entry }) => entry.body.step === chain.steps.length + 1);
      const inChain = chain.steps.some((step) => own.includes(step.shuffle));
      return tried || inChain
        ? undefined
        : { kind: 'shuffle', ...(await shuffle(state, chain, this.#settings)) };
    }
    if (state.find('decryption', signer.id)) return undefined;
    await enterBoxes(this.#settings.journal, signer, {
      boxes: boxesHash(state, chain.boxes),
      deal: state.get('deal', signer.id).id,
      compared: this.#settings.comparedBoxes,
    });
    return { kind: 'decryption', ...(await decrypt(state, chain, signer, this.#settings)) };
  }
}
