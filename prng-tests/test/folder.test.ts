import assert from 'node:assert/strict';
import { openStudy } from '../folder.ts';
import { jobsLeft } from '../study.ts';
import { scratch } from './samples.ts';

describe('a study’s folder', () => {
  const path = scratch();
  const counts = (fortuna, gold, randu) => ({ datasets: { fortuna, 'aes-ofb': gold, randu } });

  it('gets a seed of its own, and keeps it as it gains datasets', async () => {
    const [first, other] = [await openStudy(path('growing'), {}), await openStudy(path('other'), {})];
    assert.notEqual(first.seed, other.seed);
    assert.equal(jobsLeft(path('growing'), first).length, 5 * 49);
    await openStudy(path('growing'), counts(11, 5, 3));
    assert.deepEqual(await openStudy(path('growing'), {}), { ...first, ...counts(11, 5, 3) });
  });

  it('lets no option change the study or drop its results', async () => {
    const study = await openStudy(path('fixed'), { seed: 'first' });
    for (const [asked, reason] of [
      [{ seed: 'luckier' }, /has the seed "first"/],
      [{ battery: 'quick' }, /has the battery "paper"/],
      [{ interleave: true }, /another order of words/],
      [counts(4, 0, 1), /3,1,1 datasets, and none may be dropped/],
    ])
      await assert.rejects(openStudy(path('fixed'), asked), reason);
    assert.deepEqual(await openStudy(path('fixed'), {}), study);
  });

  it('is not made among other files', async () => {
    await openStudy(path('used/inner'), {});
    await assert.rejects(openStudy(path('used'), {}), /not empty and holds no study/);
  });
});
