import { at } from '#crypto-lib';
import type { EntropyPool } from '#crypto-lib/fortuna';
import { BLANK, type Contest, type TypedKey } from '#election';
import { en } from '#election/wording';
import { shallowReactive } from 'vue';
import type { CheckCodes, Election, Session, Standing } from '../index.ts';
import { Stop } from '../voter/stop.ts';
import { lacking, type Draft } from './draft.ts';

export type Screen =
  | { readonly name: 'start' | 'entropy' | 'review' | 'differ' | 'confirm' }
  | { readonly name: 'choose'; readonly contest: number }
  | { readonly name: 'check' }
  | { readonly name: 'finish'; readonly finalizationCode: string };

export interface View {
  screen: Screen;
  election?: Election;
  contests: readonly Contest[];
  votes: readonly Draft[];
  codes: CheckCodes;
  card: string;
  /** The codes are those of a ballot that was sent earlier, or from elsewhere. */
  resumed: boolean;
  /** The voter has been to the review, so a contest leads back there. */
  reviewed: boolean;
  /** The ballot may have left the device, so the choices are fixed. */
  sent: boolean;
  /** A right confirmation may have arrived, though no finalization code came back. */
  doubtful: boolean;
  busy: boolean;
  problem: string;
}

function explain(error: unknown): string {
  const stops: Partial<Record<string, string>> = en.booth.problems;
  if (!isSecureContext) return en.booth.problems.insecure;
  if (!(error instanceof Stop)) return en.booth.problems.other;
  const passing = error.reason === 'code-server-unavailable' || error.reason === 'internal-error';
  return stops[passing ? 'unreachable' : error.reason] ?? `${en.booth.problems.other} (${error.reason})`;
}

/** The booth's state, and the voter's actions on it. */
export class Flow {
  readonly view = shallowReactive<View>({
    screen: { name: 'start' },
    contests: [],
    votes: [],
    codes: [],
    card: '',
    resumed: false,
    reviewed: false,
    sent: false,
    doubtful: false,
    busy: false,
    problem: '',
  });
  readonly #entropy: EntropyPool;
  #election: Promise<Election> | undefined;
  #session: Session | undefined;

  constructor(entropy: EntropyPool) {
    this.#entropy = entropy;
    this.#connect().catch((error: unknown) => (this.view.problem = explain(error)));
  }

  show(screen: Screen): void {
    Object.assign(this.view, { screen, problem: '' });
    if (screen.name !== 'review') return;
    this.view.reviewed = true;
    this.#session?.review(this.view.votes);
  }

  start(startKey: TypedKey<'start'>): Promise<void> {
    return this.#attempt(async () => {
      if (!this.#entropy.ready) {
        this.show({ name: 'entropy' });
        await this.#entropy.whenReady();
        this.show({ name: 'start' });
      }
      const election = await this.#connect();
      const { session, standing } = await (
        await import('./engine.ts')
      ).Session.begin(election, startKey, this.#entropy);
      this.#session = session;
      Object.assign(this.view, {
        card: session.card,
        contests: session.contests,
        votes: session.contests.map(() => BLANK),
      });
      if (standing.step === 'choosing') session.anticipate(this.view.votes);
      return standing;
    });
  }

  choose(contest: number, vote: Draft): void {
    this.view.votes = this.view.votes.map((old, index) => (index === contest ? vote : old));
    this.#session?.anticipate(this.view.votes);
  }

  /** Goes on to the next contest; once the voter has been to the review, to one left unfinished or else back there. */
  leave(contest: number): void {
    const { contests, votes, reviewed } = this.view;
    const unfinished = contests.findIndex((own, index) => lacking(own, at(votes, index)));
    const next = !reviewed && contest + 1 < contests.length ? contest + 1 : unfinished;
    this.show(next < 0 ? { name: 'review' } : { name: 'choose', contest: next });
  }

  send(): Promise<void> {
    this.view.sent = true;
    return this.#attempt(() => (this.#session as Session).send(this.view.votes));
  }

  confirm(code: TypedKey<'confirmation'>): Promise<void> {
    return this.#attempt(() =>
      (this.#session as Session).confirm(code).catch((error: unknown) => {
        const refused = error instanceof Stop && ['bad-confirmation', 'too-late'].includes(error.reason);
        if (!refused) this.view.doubtful = true;
        throw error;
      }),
    );
  }

  async #connect(): Promise<Election> {
    this.#election ??= import('./engine.ts').then((engine) => engine.connect(this.#entropy));
    try {
      return (this.view.election = await this.#election);
    } catch (error) {
      this.#election = undefined;
      throw error;
    }
  }

  /** One request at a time, so a double click sends nothing twice. */
  async #attempt(action: () => Promise<Standing>): Promise<void> {
    if (this.view.busy) return;
    Object.assign(this.view, { busy: true, problem: '' });
    try {
      const standing = await action();
      this.view.resumed = standing.step !== 'choosing' && standing.resumed;
      if (standing.step === 'choosing') this.show({ name: 'choose', contest: 0 });
      else if (standing.step === 'finished')
        this.show({ name: 'finish', finalizationCode: standing.finalizationCode });
      else {
        this.view.codes = standing.codes;
        this.show({ name: 'check' });
      }
    } catch (error) {
      this.view.problem = explain(error);
    } finally {
      this.view.busy = false;
    }
  }
}
