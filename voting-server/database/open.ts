import { digest, toHex, type Random } from '#crypto-lib';
import { UserError, type Identity } from '#election';
import type { Sql, TransactionSql } from 'postgres';
import type { DatabaseHost } from './host.ts';
import { MIGRATIONS } from './migrations.ts';

export type ServerRole = 'ballot-box' | 'code-server';

export interface Database {
  readonly sql: Sql;
  readonly id: string;
}

/** One schema for each server and election, so that a database can carry several. */
export function schemaName(fingerprint: string, { role, signingKey }: Identity): string {
  return `${role.replace('-', '_')}_${fingerprint.slice(0, 16)}_${digest('schema', fingerprint, signingKey).slice(0, 16)}`;
}

async function migrate(sql: TransactionSql, track: keyof typeof MIGRATIONS): Promise<void> {
  const applied = await sql`select number from migrations where track = ${track}`;
  if (applied.length > MIGRATIONS[track].length) {
    throw new UserError(
      'A later version of Urnwright has written this database.',
      'Run that version, or a later one.',
    );
  }
  for (const [index, statements] of MIGRATIONS[track].entries()) {
    if (index < applied.length) continue;
    await sql.unsafe(statements);
    await sql`insert into migrations values (${track}, ${index + 1})`;
  }
}

async function requireDurability(sql: Sql): Promise<void> {
  const [off] = await sql<{ name: string }[]>`
    select name from pg_settings where name in ('fsync', 'synchronous_commit') and setting = 'off'`;
  if (off)
    throw new UserError(
      `This database has ${off.name} off, so a crash could lose acknowledged votes.`,
      `Set ${off.name} to on.`,
    );
}

/** Connects, and brings this server's schema up to date. */
export async function openDatabase(
  host: DatabaseHost,
  role: ServerRole,
  fingerprint: string,
  identity: Identity,
  random: Random,
): Promise<Database> {
  const schema = schemaName(fingerprint, identity);
  const sql = await host.connect(schema);
  try {
    if (host.durable) await requireDurability(sql);
    const id = await sql.begin(async (tx) => {
      // Replicas that start together take turns.
      await tx`select pg_advisory_xact_lock(hashtext(${schema}))`;
      await tx`create schema if not exists ${tx(schema)}`;
      await tx`create table if not exists migrations (track text, number integer, primary key (track, number))`;
      await migrate(tx, 'record');
      await migrate(tx, role);
      await tx`insert into election (fingerprint, group_name, database_id)
               values (${fingerprint}, ${identity.group}, ${toHex(random.bytes(16))}) on conflict do nothing`;
      const [row] = await tx<[{ database_id: string }]>`select database_id from election`;
      return row.database_id;
    });
    return { sql, id };
  } catch (error) {
    await sql.end({ timeout: 0 });
    if (error instanceof UserError) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    throw new UserError(
      `Cannot use ${host.description}: ${message || (code ?? '')}`,
      'Check that it runs, and that this user may create a schema in it.',
    );
  }
}

/** Holds off the close until this transaction ends, and says whether it has come already. */
export async function isClosed(tx: TransactionSql): Promise<boolean> {
  const [row] = await tx<[{ closed: boolean }]>`select closed from election for share`;
  return row.closed;
}
