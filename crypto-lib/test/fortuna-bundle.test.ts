import assert from 'node:assert/strict';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { build } from 'vite';
import { modelGenerator } from './fortuna-model.ts';

describe('Fortuna in a Vite bundle', () => {
  it('loads and runs on a page whose generator is missing or throws', async () => {
    const lib = {
      entry: join(import.meta.dirname, '../fortuna/index.ts'),
      name: 'fortuna',
      formats: ['iife'],
    };
    const [{ output }] = await build({ configFile: false, logLevel: 'silent', build: { lib, write: false } });
    for (const crypto of [undefined, { getRandomValues: () => assert.fail('This browser forbids it.') }]) {
      const page = { window: { crypto }, TextEncoder, TextDecoder };
      const pair = [
        runInNewContext(`${output[0].code}; new fortuna.FortunaGenerator()`, page),
        modelGenerator(),
      ];
      for (const generator of pair) generator.reseed(Uint8Array.of(1));
      assert.deepEqual([...pair[0].bytes(20)], [...pair[1].bytes(20)]);
    }
  });
});
