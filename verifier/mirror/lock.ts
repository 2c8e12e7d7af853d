import { rm } from 'node:fs/promises';
import { UserError } from '#election';
import { readIfThere, writeWhole } from '../folder/files.ts';

function isAnotherProcess(pid: number): boolean {
  // In a container, every run has the same id.
  if (!(pid > 0) || pid === process.pid) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Keeps two mirrors from writing one log. A lock whose process has ended is taken over. */
export async function lock(path: string): Promise<void> {
  const held = await readIfThere(path);
  if (held) {
    const pid = Number(new TextDecoder().decode(held));
    if (isAnotherProcess(pid))
      throw new UserError(
        `Another mirror, the process ${pid}, is writing to this folder.`,
        `Stop it first. If there is none, delete ${path}.`,
      );
    await rm(path);
  }
  await writeWhole(path, String(process.pid), { fresh: true });
}
