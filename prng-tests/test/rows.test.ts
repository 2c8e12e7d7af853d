import assert from 'node:assert/strict';
import { readRows } from '../rows.ts';
import { outputOf, paperRun } from './samples.ts';

describe('reading Dieharder’s rows', () => {
  const runs = paperRun('diehard_runs');

  it('pairs each statistic’s first round with its last', () => {
    const output = outputOf(runs, [0.001, 0.4], [0.002, 0.5], [0.3, 0.6]);
    const row = (samples, p, assessment) => ({ ntuple: 0, samples, p, assessment });
    assert.deepEqual(readRows(runs, output), [
      { first: row(100, 0.001, 'WEAK'), resolved: row(300, 0.3, 'PASSED') },
      { first: row(100, 0.4, 'PASSED'), resolved: row(300, 0.6, 'PASSED') },
    ]);
  });

  it('takes a weak result as final beside a failed one, or in a doubted test', () => {
    const assessments = (run, values) =>
      readRows(run, outputOf(run, values)).map(({ resolved }) => resolved.assessment);
    assert.deepEqual(assessments(runs, [0.001, 1]), ['WEAK', 'FAILED']);
    assert.deepEqual(assessments(paperRun('diehard_sums'), [0.001]), ['WEAK']);
  });

  for (const [fault, output, reason] of [
    ['no rows', outputOf(runs), /has 0 rows/],
    ['part of a round', outputOf(runs, [0.001, 0.4], [0.3]), /has 3 rows, where each round has 2/],
    ['part of a row', outputOf(runs, [0.3, 0.4]).slice(0, -6), /it says "diehard_runs/],
    ['a message after the rows', `${outputOf(runs, [0.3, 0.4])}# Error: EOF\n`, /it says "# Error: EOF"/],
    ['a p-value over 1', outputOf(runs, [0.3, 1.5]), /it says/],
    ['another test', outputOf(paperRun('diehard_craps'), [0.3, 0.4]), /it says "diehard_craps/],
    ['fewer trials', outputOf({ ...runs, samples: 3 }, [0.3, 0.4]), /other settings/],
    ['an unresolved weak result', outputOf(runs, [0.001, 0.4]), /before a weak result is resolved/],
  ])
    it(`refuses ${fault}`, () => assert.match(readRows(runs, output), reason));

  it('refuses a run with another tuple size', () => {
    assert.match(
      readRows(paperRun('rgb_bitdist-2'), outputOf(paperRun('rgb_bitdist-3'), [0.3])),
      /other settings/,
    );
  });
});
