import type { Bytes, Group } from '#crypto-lib';
import {
  fileHash,
  fingerprintOf,
  hasReached,
  layOut,
  manifestBody,
  mayClose,
  schedule,
  signerIn,
  toInstant,
  UserError,
  writeDocument,
  type Body,
  type Identity,
  type Credentials,
  type Kind,
  type Layout,
  type RecordState,
  type Result,
  type StageName,
} from '#election';
import { describeMoment } from '#election/wording';
import { describeSkipped, liveRecord, RecordReader, tally, type CheckedRecord, type Tools } from '#verifier';
import { BALLOT_BOX, Client, granted, HEALTH, publish, snapshot } from '#voting-server/api';
import { makeCards, readCards } from './cards/make.ts';
import { cardPrinter, type Letterhead, type PrintedCard } from './cards/printed.ts';
import { makeCharter, type Chartered, type CharterPlan } from './charter.ts';
import { Vault } from './folder.ts';
import { readPaperVotes } from './paper.ts';
import type { Districts, Voter } from './roll/roll.ts';
import { describeStanding } from './standing.ts';

export interface OfficeSettings extends Tools {
  readonly folder: string;
  readonly credentials: Credentials;
  readonly now: () => number;
}

/** The official's steps for the one election of a folder. Each can be run again without harm. */
export class Office {
  readonly #settings: OfficeSettings;
  readonly #vault: Vault;
  #reader: RecordReader | undefined;

  constructor(settings: OfficeSettings) {
    this.#settings = settings;
    this.#vault = new Vault(settings.folder, settings.credentials, settings.random);
  }

  get group(): Group {
    return this.#settings.credentials.group;
  }

  get identity(): Identity {
    return this.#settings.credentials.identity;
  }

  /** Signs a charter, and gives its fingerprint. Until it is published, another may take its place. */
  async charter(plan: CharterPlan): Promise<string> {
    if (await this.#vault.read('address')) {
      throw new UserError(
        'This folder’s charter is published and cannot change.',
        'For another election, make a new folder with `urnwright identity new officer`.',
      );
    }
    const chartered = await makeCharter(this.#settings.credentials, plan, this.#settings);
    await this.#vault.write('charter', chartered);
    return fingerprintOf(chartered.entry);
  }

  /** Starts the record at this ballot box, or notes the new address of one that has moved. */
  async publish(address: string): Promise<RecordState> {
    const { entry, papers } = await this.#chartered();
    const box = new Client(address);
    const health = granted(await box.call(HEALTH, undefined));
    if (health.role !== 'ballot-box' || health.fingerprint !== fingerprintOf(entry)) {
      throw new UserError(
        `${address} is the ${health.role} of the election ${health.fingerprint}.`,
        `Give the address of a ballot box that was started with --fingerprint ${fingerprintOf(entry)}.`,
      );
    }
    // Noted first: from here on the charter may be public, and must not be replaced.
    await this.#vault.write('address', box.address.href);
    if (!(await snapshot(box))) granted(await box.call(BALLOT_BOX.charter, { entry, papers }));
    return this.state();
  }

  async state(): Promise<RecordState> {
    return (await this.#read()).state;
  }

  async districts(): Promise<Districts> {
    return (await this.#chartered()).entry.body.districts;
  }

  fixKeys(): Promise<RecordState> {
    return this.#enter('manifest', 'fixing-keys', manifestBody);
  }

  async makeCards(voters: readonly Voter[]): Promise<RecordState> {
    const { state } = await this.#reach('making-cards');
    const { entry, authorityKey } = await this.#chartered();
    const signer = signerIn(entry, this.#settings.credentials);
    await makeCards(
      { ...this.#settings, state, signer, authorityKey, vault: this.#vault, box: await this.#box() },
      voters,
    );
    return this.state();
  }

  /** It needs no network, so cards can be printed on a machine that has none. */
  async printedCards(): Promise<{ letterhead: Letterhead; cards: PrintedCard[] }> {
    const { entry, papers } = await this.#chartered();
    const printers = new Map(
      papers.map((paper) => [paper.district, cardPrinter(layOut(this.group, paper) as Layout)]),
    );
    const cards = (await readCards(this.#vault)).flatMap((card) => printers.get(card.district)?.(card) ?? []);
    return {
      letterhead: {
        terms: entry.body.terms,
        fingerprint: fingerprintOf(entry),
        address: (await this.#box()).address.href,
      },
      cards,
    };
  }

  open(): Promise<RecordState> {
    return this.#enter('opening', 'ready', (state) => ({
      manifest: state.manifest,
      roll: state.get('roll').id,
    }));
  }

  close(): Promise<RecordState> {
    return this.#enter('close', 'voting', (state) => {
      const { terms } = state.charter.entry.body;
      const now = this.#settings.now();
      if (mayClose(terms, now)) return { manifest: state.manifest, time: toInstant(now) };
      const moment = describeMoment(toInstant(schedule(terms).confirmationCloses), terms.timeZone);
      throw new UserError(
        `Voters have until ${moment}, and this election does not allow an early close.`,
        'Run the command again after that.',
      );
    });
  }

  /** Signs the totals of the votes on paper into the record. Until the result, other totals can take their place. */
  async enterPaperVotes(path: string): Promise<RecordState> {
    const { state } = await this.#reach('counting');
    if (!state.charter.entry.body.terms.paperVotes) {
      throw new UserError(
        'This election’s definition provides for no voting on paper.',
        'Only an election defined with "paperVotes": true takes paper totals.',
      );
    }
    const file = writeDocument(await readPaperVotes(path, state));
    const earlier = state.all('paper');
    if (earlier.at(-1)?.entry.body.file === fileHash(file)) return state;
    return this.#publish(
      state,
      'paper',
      { manifest: state.manifest, revision: earlier.length + 1, file: fileHash(file) },
      [file],
    );
  }

  /** Checks the shuffles and decryptions, counts, and signs the result into the record. */
  async publishResult(): Promise<{ state: RecordState; result: Result }> {
    const record = await this.#reach('counting');
    const { state } = record;
    if (state.charter.entry.body.terms.paperVotes && !state.paperVotes) {
      throw new UserError(
        'The result needs the totals of the votes on paper.',
        'Run `urnwright office paper` first, even if there were none.',
      );
    }
    const counted = await tally(record, this.#settings);
    const { result, chain, decrypted } = counted;
    if (!result) {
      const { threshold } = state.charter.entry.body;
      const lack = `The count needs ${threshold} trustees to shuffle and ${threshold} to decrypt. So far ${chain.steps.length} have shuffled and ${decrypted.trustees.length} have decrypted.`;
      throw new UserError(
        [lack, ...describeSkipped(counted)].join('\n'),
        'Ask the trustees to run `urnwright trustee step`, then run this again.',
      );
    }
    const file = writeDocument(result);
    return {
      result,
      state: await this.#enter(
        'result',
        'counting',
        () => ({ manifest: state.manifest, file: fileHash(file) }),
        [file],
      ),
    };
  }

  async #chartered(): Promise<Chartered> {
    const chartered = (await this.#vault.read('charter')) as Chartered | undefined;
    if (!chartered)
      throw new UserError('This office has no charter yet.', 'Run `urnwright office charter` first.');
    return chartered;
  }

  async #box(): Promise<Client> {
    const address = (await this.#vault.read('address')) as string | undefined;
    if (!address)
      throw new UserError('The charter is not published yet.', 'Run `urnwright office publish` first.');
    return new Client(address);
  }

  async #read(): Promise<CheckedRecord> {
    const { entry } = await this.#chartered();
    this.#reader ??= new RecordReader({ ...this.#settings, fingerprint: fingerprintOf(entry) });
    return this.#reader.read(await liveRecord(await this.#box()));
  }

  async #reach(stage: StageName): Promise<CheckedRecord> {
    const record = await this.#read();
    if (!hasReached(record.state, stage))
      throw new UserError('The election is not ready for this step.', describeStanding(record.state));
    return record;
  }

  async #enter<K extends Kind>(
    kind: K,
    stage: StageName,
    body: (state: RecordState) => Body<K>,
    files: Bytes[] = [],
  ): Promise<RecordState> {
    const { state } = await this.#reach(stage);
    return state.find(kind) ? state : this.#publish(state, kind, body(state), files);
  }

  async #publish<K extends Kind>(
    state: RecordState,
    kind: K,
    body: Body<K>,
    files: Bytes[],
  ): Promise<RecordState> {
    const signer = signerIn(state.charter.entry, this.#settings.credentials);
    await publish({ box: await this.#box(), signer, runner: this.#settings.runner }, kind, body, files);
    return this.state();
  }
}
