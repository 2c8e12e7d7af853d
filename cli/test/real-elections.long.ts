import assert from 'node:assert/strict';
import { assertOfficialStages, expectedOf, simulated } from './real-elections.ts';

describe('real ballots through encryption, mixing and decryption', function () {
  this.timeout(3_600_000);

  it('give Warsaw Wesoła’s published totals', async () => {
    const name = 'approval/warsaw-wesola-2023';
    const { ballots, totals } = await simulated(name, 'approval');
    assert.deepEqual([ballots, totals], [expectedOf(name).ballots, expectedOf(name).totals]);
  });

  it('give Shetland Central’s stage totals', async () => {
    const name = 'stv/shetland_2017_ward4';
    assertOfficialStages(await simulated(name, 'scottish-stv'), name);
  });
});
