import { CheckFailure, UserError } from '#election';
import { Discrepancy } from './rehearsal/voter.ts';

const FILE_FAULTS: Partial<Record<string, readonly [cause: string, next: string]>> = {
  ENOENT: ['There is no such file or folder', 'Check the path.'],
  EISDIR: ['A file is needed, and this is a folder', 'Check the path.'],
  ENOTDIR: ['A folder is needed, and this is a file', 'Check the path.'],
  EEXIST: ['This exists already', 'Give another path.'],
  EACCES: ['This user may not use', 'Check its permissions.'],
  ENOSPC: ['The disk is full', 'Free some space, and run the command again.'],
};

/** The cause and the next step. */
export function inWords(error: unknown): string {
  const { message, code = '', path } = error as NodeJS.ErrnoException;
  const fault = FILE_FAULTS[code];
  if (error instanceof CheckFailure) return `The record fails the check "${error.check}": ${message}`;
  if (error instanceof UserError || error instanceof Discrepancy) return message;
  if (fault) return `${fault[0]}${path ? `: ${path}` : '.'}\n${fault[1]}`;
  return `Urnwright could not go on: ${message}\nRun the command again. If this comes back, report it as a fault in Urnwright.`;
}
