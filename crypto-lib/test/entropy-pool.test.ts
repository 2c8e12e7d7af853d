import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';
import { EntropyPool } from '../fortuna/index.ts';
import { range } from '../lists.ts';

/** A pool that has taken `count` events of one bit, of which the one at `odd` differs. */
function poolOf(count, odd = -1, now = () => 0) {
  const pool = new EntropyPool(now);
  for (const index of range(count)) pool.add('keydown', Uint8Array.of(index, index === odd ? 1 : 0), 1);
  return pool;
}

describe('the entropy pool', () => {
  it('gives nothing below 128 bits, however much data it has', async () => {
    const pool = poolOf(127);
    let woken = 0;
    for (const waiter of [pool.whenReady(), pool.whenReady()]) void waiter.then(() => woken++);
    for (const index of range(100)) pool.add('date', new Uint8Array(100).fill(index), 0);
    pool.add('mousemove', Uint8Array.of(1), 0.5);
    await setImmediate();
    assert.deepEqual([pool.estimatedBits, pool.ready, woken], [127.5, false, 0]);
    assert.throws(() => pool.bytes(1), /128 bits/);

    pool.add('mousemove', Uint8Array.of(2), 0.5);
    await pool.whenReady();
    assert.deepEqual([pool.estimatedBits, pool.ready, woken], [128, true, 2]);
    assert.equal(pool.bytes(40).length, 40);
  });

  it('puts every event before the first output into that output', () => {
    assert.deepEqual(poolOf(140).bytes(16), poolOf(140).bytes(16));
    assert.equal(new Set(range(141, -1).map((odd) => String(poolOf(140, odd).bytes(16)))).size, 141);
  });

  it("spreads each source's later events over the pools, which reach the key in turn", () => {
    function outputs(odd) {
      let time = 0;
      const pool = poolOf(128, -1, () => time);
      pool.bytes(1);
      return range(4).map((reseed) => {
        for (const index of range(64, 64 * reseed)) {
          pool.add('mousemove', new Uint8Array(40).with(39, index === odd ? 1 : 0), 0);
          pool.add('wheel', Uint8Array.of(0), 0);
        }
        time += 100;
        return String(pool.bytes(16));
      });
    }
    const usual = outputs(-1);
    const firstChange = (odd) => outputs(odd).findIndex((output, index) => output !== usual[index]);
    assert.deepEqual([0, 1, 2, 3, 32].map(firstChange), [0, 1, 3, -1, 0]);
  });

  it('refuses an unknown source and an impossible estimate', () => {
    const pool = poolOf(0);
    assert.throws(() => pool.add('oracle', Uint8Array.of(1), 1), /unknown/);
    for (const bits of [-1, 9, NaN, Infinity])
      assert.throws(() => pool.add('keyup', Uint8Array.of(1), bits), /estimate/);
    assert.equal(pool.estimatedBits, 0);
  });
});
