import type { Sql } from 'postgres';
import type { Client } from '../api/index.ts';
import type { ServerSettings } from '../common/settings.ts';
import type { StoredRecord } from '../common/stored-record.ts';

export interface BallotBox extends ServerSettings {
  readonly sql: Sql;
  readonly record: StoredRecord;
  /** In the charter's order. */
  readonly codeServers: readonly Client[];
}
