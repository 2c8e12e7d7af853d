import assert from 'node:assert/strict';
import { randomIndex, range } from '#crypto-lib';
import { KINDS } from '../battery.ts';
import { judge, verdictOf } from '../report/judge.ts';
import { seededInstances } from '../streams.ts';
import { assess } from './samples.ts';

const row = (p) => ({ ntuple: 0, samples: 100, p, assessment: assess(p) });

function result(test, p, { resolved = p, dataset = 1, statistic = 1 } = {}) {
  const kind = KINDS.find((each) => each.test === test);
  const rows = { first: row(p), resolved: row(resolved) };
  return { generator: 'fortuna', dataset, kind, statistic: `${kind.label}/${statistic}`, ...rows };
}

/** With 99 ordinary p-values that decide. */
const amongOthers = (one) =>
  judge([one, ...range(99).map((statistic) => result(102, 0.5, { statistic }))])[0];

describe('judging a generator', () => {
  it('fails a first p-value under 0.01 over their number, even if more trials clear it', () => {
    const [under, over] = [0.000099, 0.000101].map((p) => amongOthers(result(0, p, { resolved: 0.5 })));
    assert.deepEqual([under.correctedLevel, under.passed, under.failures], [0.0001, false, 1]);
    assert.deepEqual([over.passed, over.weak], [true, { found: 1, cleared: 1 }]);
    assert.deepEqual(
      under.cells.map(({ test, passed }) => [test, passed]),
      [
        [0, false],
        [102, true],
      ],
    );
  });

  it('fails what Dieharder resolves as failed, at either end', () => {
    for (const [p, resolved] of [
      [0.004, 0],
      [0.999, 1],
    ]) {
      const { passed, weak } = amongOthers(result(0, p, { resolved }));
      assert.deepEqual([passed, weak], [false, { found: 1, cleared: 0 }]);
    }
  });

  it('shows a doubted test’s failure, and lets it decide nothing', () => {
    for (const test of [5, 6, 7, 14]) {
      const { passed, pValues, decidingPValues, cells, paperRule } = amongOthers(result(test, 0));
      assert.deepEqual([passed, pValues, decidingPValues], [true, 100, 99]);
      assert.deepEqual([cells[0].passed, paperRule.passed], [false, false]);
    }
  });

  it('reports the paper’s rule as it falls, whatever ours says', () => {
    const outcome = (...values) => {
      const [{ passed, paperRule }] = judge(
        values.map((p, dataset) => result(0, p, { dataset, resolved: 0.5 })),
      );
      return [passed, paperRule.passed, paperRule.lowPValues.found, paperRule.narrowSpans.found];
    };
    assert.deepEqual(outcome(0.0049, 0.3, 0.6), [true, false, 1, 0]);
    assert.deepEqual(outcome(0.005, 0.3, 0.6), [true, true, 0, 0]);
    assert.deepEqual(outcome(0.3, 0.35, 0.399), [true, false, 0, 1]);
    assert.deepEqual(outcome(0.3, 0.35, 0.401), [true, true, 0, 0]);
    assert.deepEqual(outcome(0.3), [true, true, 0, 0]);
  });

  it('expects by chance what uniform p-values give', () => {
    const random = seededInstances('uniform')(0);
    const uniform = () => randomIndex(2 ** 24, random) / 2 ** 24;
    const studies = range(500).map(() => {
      const results = range(3).flatMap((dataset) =>
        KINDS.flatMap(({ test }) =>
          range(2).map((statistic) => result(test, uniform(), { dataset, statistic })),
        ),
      );
      return judge(results)[0];
    });
    for (const name of ['lowPValues', 'narrowSpans', 'failedKinds']) {
      const total = (field) => studies.reduce((sum, { paperRule }) => sum + paperRule[name][field], 0);
      assert.ok(Math.abs(total('found') - total('expected')) < 4 * Math.sqrt(total('expected')), name);
    }
    assert.ok(studies.filter(({ passed }) => !passed).length < 15, 'our rule fails about 5 of 500');
  });

  it('gives no verdict if a control does not do as it must', () => {
    const verdict = (...outcomes) =>
      verdictOf(
        outcomes.map((passed, index) => ({ generator: ['fortuna', 'aes-ofb', 'randu'][index], passed })),
      );
    assert.equal(verdict(true, true, false), 'passed');
    assert.equal(verdict(false, true, false), 'failed');
    assert.equal(verdict(true, false, false), 'inconclusive');
    assert.equal(verdict(true, true, true), 'inconclusive');
  });
});
