import { ensure, RECORD_PATHS } from '#election';
import { FILE_LIMIT } from '#voting-server/api';

const CHECKPOINT_LIMIT = 2 ** 16;
/** About half a million entries. */
const LOG_LIMIT = 2 ** 29;

/** Refuses a part of a record by its size, before that much is read. */
export function checkSize(path: string, size: number): void {
  const limit =
    { [RECORD_PATHS.checkpoint]: CHECKPOINT_LIMIT, [RECORD_PATHS.log]: LOG_LIMIT }[path] ?? FILE_LIMIT;
  ensure(size <= limit, 'files', `${path} is larger than the ${limit} bytes that it can have in a record`);
}
