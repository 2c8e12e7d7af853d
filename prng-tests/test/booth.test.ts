import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { BuiltBooth } from '../booth/booth.ts';
import { boothDatasets } from '../booth/datasets.ts';
import { datasets, firstBytes, seededInstances } from '../streams.ts';
import { collect, scratch } from './samples.ts';

describe('drawing from a booth', () => {
  const path = scratch();

  it('lays out page loads as it does instances, over several draws from each', async () => {
    const instances = seededInstances('loads');
    for (const interleave of [false, true]) {
      const layout = { instances: 2, words: 170_000, interleave };
      let loads = 0;
      async function load() {
        const random = instances(loads++);
        return async (length) =>
          new Uint8Array(Buffer.concat(Array.from({ length: length / 4000 }, () => random.bytes(4000))));
      }
      const [drawn, expected] = [boothDatasets({ load }, layout), datasets(instances, layout)];
      assert.ok((await collect(firstBytes(2e6, drawn))).equals(await collect(firstBytes(2e6, expected))));
    }
  });

  it('refuses a folder without a page, and a page without a generator', async () => {
    const booth = new BuiltBooth();
    try {
      await assert.rejects(booth.start(path()), /no built booth/);
      await writeFile(path('index.html'), '<!doctype html><title>Empty</title>');
      await booth.start(path());
      await assert.rejects(booth.load(), /did not start its generator/);
    } finally {
      await booth.stop();
    }
  });
});
