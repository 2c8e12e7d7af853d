import { interleaveWords, REQUEST_BYTES, WORD_BYTES, type Layout } from '../streams.ts';
import type { BuiltBooth } from './booth.ts';

const DRAW_BYTES = 160 * REQUEST_BYTES;

/** As `datasets`, where an instance is a load of the page. To interleave, it holds one dataset in memory. */
export async function* boothDatasets(
  booth: Pick<BuiltBooth, 'load'>,
  layout: Layout,
): AsyncGenerator<Uint8Array> {
  const length = layout.words * WORD_BYTES;
  for (;;) {
    const columns: Uint8Array[][] = [];
    for (let instance = 0; instance < layout.instances; instance++) {
      const draw = await booth.load();
      for (let part = 0; part * DRAW_BYTES < length; part++) {
        const bytes = await draw(Math.min(DRAW_BYTES, length - part * DRAW_BYTES));
        if (layout.interleave) (columns[part] ??= []).push(bytes);
        else yield bytes;
      }
    }
    for (const parts of columns) yield interleaveWords(parts);
  }
}
