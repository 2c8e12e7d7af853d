import assert from 'node:assert/strict';
import { progressLines } from '../terminal.ts';
import { V1 } from './fixtures/index.ts';
import { succeed } from './program.ts';

// They run small, and no figure is held to a target here.
describe('`bench`', () => {
  const bench = async (...args) => JSON.parse(await succeed(['bench', ...args, '--json']));

  it('shuffles, verifies and decrypts at each size', async () => {
    const { rows, unit } = await bench('--group', '2048', '--ciphertexts', '3', '6');
    assert.deepEqual(
      rows.map(({ work, ciphertexts }) => `${work} ${ciphertexts}`),
      ['prove 3', 'verify 3', 'decrypt 3', 'prove 6', 'verify 6'],
    );
    assert.equal(rows[0].units, rows[0].cpu / 3 / unit);
  });

  it('makes cards and verifies a record, in tables too', async () => {
    assert.match(
      await succeed(['bench', 'cards', 'examples/club.json', '--cards', '2', '--group', '2048']),
      /Card with \d+ options +2 /,
    );
    assert.equal((await bench('record', V1.record)).ballots, 5);
  });

  it('votes through the servers, on a roll with filler', async () => {
    const { rates, overload } = await bench('server', '--group', '2048', '--votes', '3', '--rolls', '500');
    assert.deepEqual([rates[0].roll, overload.acknowledged, overload.lost], [500, 9, 0]);
  });
});

describe('a long step', () => {
  it('shows the time left, by its pace so far', () => {
    let now = 0;
    const line = progressLines(() => now);
    assert.equal(line('Shuffling', 0, 100), 'Shuffling: 0 of 100');
    now = 60_000;
    assert.equal(line('Shuffling', 25, 100), 'Shuffling: 25 of 100, about 3 min left');
  });
});
