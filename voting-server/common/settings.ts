import type { Random, Runner } from '#crypto-lib';
import type { Credentials } from '#election';
import type { DatabaseHost } from '../database/host.ts';

/** What either server is started with. */
export interface ServerSettings {
  readonly fingerprint: string;
  readonly credentials: Credentials;
  readonly database: DatabaseHost;
  readonly host: string;
  readonly port: number;
  readonly runner: Runner;
  readonly random: Random;
  readonly now: () => number;
  /** Milliseconds between rounds of background work: publishing ballots, or following the record. */
  readonly interval: number;
  /** Takes a line for the operator. It never holds a secret. */
  readonly report: (message: string) => void;
}

export interface RunningServer {
  readonly url: string;
  stop(): Promise<void>;
}
