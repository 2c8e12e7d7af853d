import type { Group } from '#crypto-lib';
import {
  fingerprintOf,
  hasReached,
  layOut,
  manifestBody,
  UserError,
  type Change,
  type Identity,
  type Layout,
  type RecordState,
  type Result,
} from '#election';
import { BALLOT_BOX, Client, granted, HEALTH, snapshot } from '#voting-server/api';
import type { Card } from './cards/issue.ts';
import { makeCards } from './cards/make.ts';
import { cardPrinter, type Letterhead, type PrintedCard } from './cards/printed.ts';
import { erase, readCards, readHolders } from './cards/store.ts';
import { amend, waive } from './changes/amend.ts';
import { takePaperVotes, type PaperAnswer } from './changes/paper-desk.ts';
import { addVoters, replace, revoke, type CardOutcome, type Mishap } from './changes/revoke.ts';
import { turnout, voterStatuses, type Turnout, type VoterStatus } from './changes/voters.ts';
import { makeCharter, type Chartered, type CharterPlan } from './charter.ts';
import { close, enterPaperVotes, publishResult } from './counting.ts';
import { Desk, type OfficeSettings } from './desk.ts';
import type { Vault } from './folder.ts';
import type { Districts, Voter } from './roll/roll.ts';

export interface FolderStatus {
  readonly chartered: boolean;
  /** The ballot box's, once the charter is published. */
  readonly address: string | undefined;
  readonly secretsErased: boolean;
  readonly holdersErased: boolean;
}

/** The official's steps for the one election of a folder. Each can be run again without harm. */
export class Office {
  readonly #desk: Desk;

  constructor(settings: OfficeSettings) {
    this.#desk = new Desk(settings);
  }

  get settings(): OfficeSettings {
    return this.#desk.settings;
  }

  get group(): Group {
    return this.#desk.settings.credentials.group;
  }

  get identity(): Identity {
    return this.#desk.settings.credentials.identity;
  }

  get vault(): Vault {
    return this.#desk.vault;
  }

  chartered(): Promise<Chartered> {
    return this.#desk.chartered();
  }

  box(): Promise<Client> {
    return this.#desk.box();
  }

  /** What the folder alone tells, without the network. */
  async status(): Promise<FolderStatus> {
    const erased = await this.vault.read('erased');
    return {
      chartered: (await this.vault.read('charter')) !== undefined,
      address: (await this.vault.read('address')) as string | undefined,
      secretsErased: erased !== undefined,
      holdersErased: erased === 'holders',
    };
  }

  /** Signs a charter, and gives its fingerprint. Until it is published, another may take its place. */
  async charter(plan: CharterPlan): Promise<string> {
    if (await this.vault.read('address')) {
      throw new UserError(
        'This folder’s charter is published and cannot change.',
        'For another election, make a new folder with `urnwright identity new officer`.',
      );
    }
    const chartered = await makeCharter(this.#desk.settings.credentials, plan, this.#desk.settings);
    await this.vault.write('charter', chartered);
    return fingerprintOf(chartered.entry);
  }

  /** Starts the record at this ballot box, or notes the new address of one that has moved. */
  async publish(address: string): Promise<RecordState> {
    const { entry, papers } = await this.chartered();
    const box = new Client(address);
    const health = granted(await box.call(HEALTH, undefined));
    if (health.role !== 'ballot-box' || health.fingerprint !== fingerprintOf(entry)) {
      throw new UserError(
        `${address} is the ${health.role} of the election ${health.fingerprint}.`,
        `Give the address of a ballot box that was started with --fingerprint ${fingerprintOf(entry)}.`,
      );
    }
    // Noted first: from here on the charter may be public, and must not be replaced.
    await this.vault.write('address', box.address.href);
    if (!(await snapshot(box))) granted(await box.call(BALLOT_BOX.charter, { entry, papers }));
    return this.state();
  }

  async state(): Promise<RecordState> {
    return (await this.#desk.read()).state;
  }

  async districts(): Promise<Districts> {
    return (await this.chartered()).entry.body.districts;
  }

  fixKeys(): Promise<RecordState> {
    return this.#desk.enter('manifest', 'fixing-keys', manifestBody);
  }

  makeCards(voters: readonly Voter[]): Promise<RecordState> {
    return makeCards(this.#desk, voters);
  }

  /** The valid cards, as of the last reading of the record: all whose secrets are not erased, or these voters'. */
  cards(voterIds?: readonly string[]): Promise<Card[]> {
    return readCards(this.vault, voterIds);
  }

  /** It needs no network, so cards can be printed on a machine that has none. */
  async printedCards(
    voterIds?: readonly string[],
  ): Promise<{ letterhead: Letterhead; cards: PrintedCard[] }> {
    const { entry, papers } = await this.chartered();
    const printers = new Map(
      papers.map((paper) => [
        paper.district,
        cardPrinter(layOut(this.group, paper) as Layout, entry.body.terms),
      ]),
    );
    const cards = (await this.cards(voterIds)).flatMap((card) => printers.get(card.district)?.(card) ?? []);
    return {
      letterhead: {
        terms: {
          ...entry.body.terms,
          ...((await this.vault.read('deadline')) as { closes: string } | undefined),
        },
        fingerprint: fingerprintOf(entry),
        address: (await this.box()).address.href,
      },
      cards,
    };
  }

  open(): Promise<RecordState> {
    return this.#desk.enter('opening', 'ready', (state) => ({
      manifest: state.manifest,
      roll: state.get('roll').id,
    }));
  }

  turnout(): Promise<Turnout> {
    return turnout(this.#desk);
  }

  voterStatuses(): Promise<VoterStatus[]> {
    return voterStatuses(this.#desk);
  }

  revoke(voterIds: readonly string[], reason: Mishap): Promise<CardOutcome[]> {
    return revoke(this.#desk, voterIds, reason);
  }

  replace(voterIds: readonly string[], reason: Mishap): Promise<CardOutcome[]> {
    return replace(this.#desk, voterIds, reason);
  }

  addVoters(voters: readonly Voter[], options?: { anyway?: boolean }): Promise<Voter[]> {
    return addVoters(this.#desk, voters, options);
  }

  takePaperVotes(numbers: readonly string[]): Promise<PaperAnswer[]> {
    return takePaperVotes(this.#desk, numbers);
  }

  amend(change: Change): Promise<RecordState> {
    return amend(this.#desk, change);
  }

  close(): Promise<RecordState> {
    return close(this.#desk);
  }

  waive(serverIds: readonly string[]): Promise<RecordState> {
    return waive(this.#desk, serverIds);
  }

  /** With `contents` the file is not read, and its path serves for messages and to find the BLT files that it names. */
  enterPaperVotes(path: string, contents?: Uint8Array): Promise<RecordState> {
    return enterPaperVotes(this.#desk, path, contents);
  }

  publishResult(): Promise<{ state: RecordState; result: Result }> {
    return publishResult(this.#desk);
  }

  /** What opens the roll's commitments, for an appointed auditor. */
  async openings(): Promise<{ card: string; voterId: string; salt: string }[]> {
    const holders = await readHolders(this.vault, await this.state());
    return holders.map(({ card, voter, salt }) => ({ card, voterId: voter.id, salt }));
  }

  /** From then on no card made so far can be printed or mailed, only replaced. */
  async eraseSecrets(): Promise<void> {
    if (!hasReached(await this.state(), 'ready'))
      throw new UserError(
        'The code servers do not hold the cards yet.',
        'Erase the secrets once the cards are delivered.',
      );
    await erase(this.vault, 'secrets');
  }

  /** From then on nobody can tell who got which card, and the roll cannot be audited. */
  async eraseHolders(): Promise<void> {
    const state = await this.state();
    if (!state.find('result') && !hasReached(state, 'cancelled'))
      throw new UserError(
        'The office needs to know who got which card until the result.',
        'Erase it after the result, and after any audit of the roll.',
      );
    await erase(this.vault, 'holders');
  }
}
