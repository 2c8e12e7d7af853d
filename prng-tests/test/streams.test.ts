import assert from 'node:assert/strict';
import { readdir } from 'node:fs/promises';
import { range } from '#crypto-lib';
import { StoredDataset } from '../stored-dataset.ts';
import { dataset, datasets, firstBytes, seededInstances } from '../streams.ts';
import { collect, scratch } from './samples.ts';

describe('datasets', () => {
  const path = scratch();
  const instances = seededInstances('streams');
  /** An instance ends in the middle of its third request. */
  const layout = { instances: 3, words: 2500, interleave: false };
  const outputOf = (number) => {
    const random = instances(number);
    return Buffer.concat(range(3).map(() => random.bytes(4000))).subarray(0, 10_000);
  };

  it('are each instance’s output in turn, and go on with new instances', async () => {
    const expected = Buffer.concat(range(7).map(outputOf));
    assert.deepEqual(await collect(dataset(instances, layout)), expected.subarray(0, 30_000));
    assert.deepEqual(
      await collect(firstBytes(60_001, datasets(instances, layout))),
      expected.subarray(0, 60_001),
    );
  });

  it('interleave the same words', async () => {
    const outputs = range(3).map(outputOf);
    const words = range(2500).flatMap((word) => outputs.map((each) => each.subarray(4 * word, 4 * word + 4)));
    assert.deepEqual(
      await collect(dataset(instances, { ...layout, interleave: true })),
      Buffer.concat(words),
    );
  });

  it('have a stream for each seed and instance', () => {
    const starts = ['a', 'a1', 'b'].flatMap((seed) =>
      range(400).map((index) => seededInstances(seed)(index).bytes(16).join()),
    );
    assert.equal(new Set(starts).size, 1200);
  });

  it('are stored without a name, and never start again when a reader passes their end', async () => {
    const stored = await StoredDataset.make(path(), instances, layout, new AbortController().signal);
    try {
      assert.deepEqual(await readdir(path()), []);
      const expected = Buffer.concat(range(7).map(outputOf));
      const readers = range(2).map(() => collect(firstBytes(70_000, stored.words())));
      assert.deepEqual(await Promise.all(readers), [expected, expected]);
    } finally {
      await stored.close();
    }
  });
});
