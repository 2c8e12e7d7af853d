import { UserError } from '#election';
import postgres, { type Options, type Sql } from 'postgres';

/** Somewhere that servers can keep their data, each in a schema of its own. */
export interface DatabaseHost {
  /** For people: what kind of database this is. */
  readonly description: string;
  /** Whether a commit must be on disk. Only a rehearsal does without. */
  readonly durable: boolean;
  connect(schema: string): Promise<Sql>;
  stop(): Promise<void>;
}

export function connectionOptions(schema: string): Options<Record<string, never>> {
  return { onnotice: () => undefined, connection: { search_path: schema, application_name: 'urnwright' } };
}

/** A PostgreSQL server that someone else runs. */
export function externalDatabase(url: string): DatabaseHost {
  return {
    description: 'the PostgreSQL server of DATABASE_URL',
    durable: true,
    connect(schema) {
      // The parser's own error would quote the address, password and all.
      if (!/^postgres(ql)?:\/\//.test(url)) {
        throw new UserError(
          'DATABASE_URL is not the address of a database.',
          'Set it to postgres://USER:PASSWORD@HOST/DATABASE.',
        );
      }
      try {
        // Of several hosts, only the primary. The client's "read-write" would settle on a standby too.
        return Promise.resolve(
          postgres(url, { ...connectionOptions(schema), target_session_attrs: 'primary' }),
        );
      } catch {
        throw new UserError(
          'DATABASE_URL cannot be read.',
          'Percent-encode any special characters in its password.',
        );
      }
    },
    stop: () => Promise.resolve(),
  };
}
