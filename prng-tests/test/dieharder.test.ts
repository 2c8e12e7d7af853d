import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { range } from '#crypto-lib';
import { BATTERIES, KINDS, runName } from '../battery.ts';
import { runDieharder } from '../dieharder.ts';
import { judge } from '../report/judge.ts';
import { readResults } from '../report/results.ts';
import { readRows } from '../rows.ts';
import { runJobs } from '../runner.ts';
import { dataset, seededInstances } from '../streams.ts';
import { paperRun, scratch } from './samples.ts';

describe('the paper’s battery', () => {
  const { runs } = BATTERIES.paper;

  it('has Table 2’s 24 kinds, and 78 runs if each serial statistic counts as one', () => {
    assert.equal(new Set(runs.map(({ kind }) => kind)).size, 24);
    assert.equal(new Set(runs.map(runName)).size - 1 + paperRun('sts_serial').rows, 78);
  });

  it('doubts the tests that Dieharder doubts', () => {
    const list = execFileSync('dieharder', ['-l'], { encoding: 'utf8' });
    for (const { test, doubt = 'good' } of KINDS)
      assert.match(list, new RegExp(`-d ${test}\\s.*\\s${doubt}$`, 'im'));
  });
});

describe('running Dieharder', () => {
  const path = scratch();
  const monobit = paperRun('sts_monobit');
  const instances = seededInstances('dieharder');

  it('gets no result from input that is one word short, so nothing is read twice', async () => {
    const run = { ...monobit, samples: 10, kind: { ...monobit.kind, doubt: 'suspect' } };
    const rowsOf = async (words) =>
      readRows(run, await runDieharder(run, { words: dataset(instances, { instances: 1, words }) }));
    assert.equal((await rowsOf(1_000_000)).length, 1);
    assert.match(await rowsOf(999_999), /EOF/);
  });

  it('passes on a fault of the input', async () => {
    const words = range(2).values();
    words.next = () => assert.fail('The disk failed.');
    await assert.rejects(runDieharder(monobit, { words }), /The disk failed/);
  });

  it('repeats a control’s result under the same seed alone', async () => {
    const rowsOf = async (seed) => readRows(monobit, await runDieharder(monobit, { generator: 205, seed }));
    const [first, again, other] = await Promise.all([1, 1, 3].map(rowsOf));
    assert.deepEqual(first, again);
    assert.notEqual(first[0].first.p, other[0].first.p);
  });

  it('fails a Fortuna whose instances share a seed', async () => {
    const datasets = { fortuna: 1, 'aes-ofb': 0, randu: 0 };
    const study = { seed: 'ci', battery: 'quick', interleave: false, datasets };
    await runJobs(path(), study, { jobs: 2, instances: (seed) => () => seededInstances(seed)(0) });
    const [{ passed, failures, pValues }] = judge(await readResults(path(), study));
    assert.equal(passed, false);
    assert.ok(failures > pValues / 2, `${failures} of ${pValues}`);
  });
});
