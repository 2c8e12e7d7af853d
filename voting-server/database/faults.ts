import { refusal, type Refusal } from '#election';

/** SQLSTATE classes and codes: connection, deadlock, resources, shutdown, input and output, and a standby. */
const PASSING_STATES = /^(08|40|53|57|58|25006)/;
const PASSING_CODES = /^(CONNECT|QUEUE_TIMEOUT|E(CONN|PIPE|TIMEDOUT|HOST|NET|NOENT|NOTFOUND|AI_AGAIN))/;

/** The refusal for an error of a query that the database's operator can mend. */
export function databaseFault(error: Error): Refusal | undefined {
  const { code = '' } = error as NodeJS.ErrnoException;
  if (error.name === 'PostgresError') {
    if (code === '53100') return refusal('disk-full');
    return PASSING_STATES.test(code) ? refusal('database-unavailable') : undefined;
  }
  // A file that is missing has a path; a socket that is missing has not.
  return PASSING_CODES.test(code) && !('path' in error) ? refusal('database-unavailable') : undefined;
}
