import { randomUUID } from 'node:crypto';
import { open, rm, writeFile, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { dataset, datasets, type Instances, type Layout } from './streams.ts';

const READ_BYTES = 2 ** 20;

/** A dataset that is made once for all its runs. Its file has no name, so no crash can leave it behind. */
export class StoredDataset {
  readonly #file: FileHandle;
  readonly #instances: Instances;
  readonly #layout: Layout;

  private constructor(file: FileHandle, instances: Instances, layout: Layout) {
    this.#file = file;
    this.#instances = instances;
    this.#layout = layout;
  }

  static async make(
    folder: string,
    instances: Instances,
    layout: Layout,
    signal: AbortSignal,
  ): Promise<StoredDataset> {
    const path = join(folder, `${randomUUID()}.dataset`);
    const file = await open(path, 'wx+');
    try {
      await rm(path);
      await writeFile(file, dataset(instances, layout), { signal });
    } catch (error) {
      await file.close();
      throw error;
    }
    return new StoredDataset(file, instances, layout);
  }

  /** The dataset, and then new instances for as long as the resolving of a weak result reads on. */
  async *words(): AsyncGenerator<Uint8Array> {
    for (let position = 0; ;) {
      const { buffer, bytesRead } = await this.#file.read({
        buffer: Buffer.allocUnsafe(READ_BYTES),
        position,
      });
      if (bytesRead === 0) break;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
    yield* datasets(this.#instances, this.#layout, this.#layout.instances);
  }

  close(): Promise<void> {
    return this.#file.close();
  }
}
