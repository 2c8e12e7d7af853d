import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fromHex, toHex } from '../bytes.ts';
import { FortunaAccumulator, FortunaGenerator } from '../fortuna/index.ts';
import { modelGenerator } from './fortuna-model.ts';
import { sharedData } from './shared-data.ts';

const { cases } = JSON.parse(readFileSync(sharedData('fortuna.json'), 'utf8'));

function replay(steps, minPoolSize) {
  let time = 0;
  const fortuna = minPoolSize ? new FortunaAccumulator(() => time, minPoolSize) : new FortunaGenerator();
  for (const step of steps) {
    if (step.op === 'reseed') fortuna.reseed(fromHex(step.seed));
    else if (step.op === 'addEvents') {
      for (let event = 0; event < step.count; event++) {
        fortuna.addEvent(step.source, (step.firstPool + event) % 32, fromHex(step.data));
      }
    } else {
      assert.equal(step.op, 'read');
      time += step.afterMs ?? 0;
      assert.equal(toHex(fortuna.bytes(step.length).subarray(step.skip)), step.output);
    }
  }
  return fortuna;
}

describe("Fortuna's known answers", () => {
  assert.ok(cases.length > 0);
  for (const { name, steps, minPoolSize } of cases) {
    it(name, () => {
      replay(steps, minPoolSize);
      // The state is private, so the stated key and counter are checked by the output that they predict.
      for (const [index, { keyAfter, counterAfter }] of steps.entries()) {
        if (!keyAfter) continue;
        const predicted = modelGenerator(fromHex(keyAfter), BigInt(counterAfter)).bytes(32);
        assert.deepEqual(replay(steps.slice(0, index + 1), minPoolSize).bytes(32), predicted);
      }
    });
  }
});
