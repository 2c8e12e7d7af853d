import { readBlt, UserError, type Blt } from '#election';
import { readText } from './text.ts';

export async function readBltFile(path: string): Promise<Blt> {
  const { text } = await readText(path);
  try {
    return readBlt(text);
  } catch (error) {
    if (error instanceof UserError) error.message = `${path}: ${error.message}`;
    throw error;
  }
}
