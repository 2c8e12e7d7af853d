import assert from 'node:assert/strict';
import { countMarks, countRanked } from '../methods/index.ts';
import { leftOpen, lot, poll } from './methods-helpers.ts';

function marks(totals, changes = {}, tieBreak = leftOpen) {
  const input = {
    method: 'approval',
    candidates: [...'abcd'],
    seats: 2,
    ballots: 13,
    blank: 2,
    invalid: 1,
    majority: 'relative',
  };
  return countMarks({ ...input, totals: new Map(Object.entries(totals)), ...changes }, tieBreak);
}

describe('counting marks', () => {
  it('takes the first name for plurality, and finds an equal first rank invalid', () => {
    const count = countRanked(
      'plurality',
      { ...poll('abc', 1, '2 - a b', '1 b a=c', '4 b=c', '3', '1 -'), invalid: 5 },
      leftOpen,
    );
    assert.deepEqual(
      [count.ballots, count.blank, count.invalid, count.totals],
      [16, 4, 9, { a: 2, b: 1, c: 0 }],
    );
  });

  it('takes each name once for approval', () => {
    assert.deepEqual(countRanked('approval', poll('abc', 1, '2 a a b=a', '1 c=b'), leftOpen).totals, {
      a: 2,
      b: 3,
      c: 1,
    });
  });

  it('passes over the withdrawn, and finds a ballot for them alone invalid', () => {
    const count = countRanked(
      'plurality',
      { ...poll('abc', 1, '2 a b', '1 a=c', '4 a'), withdrawn: ['a'] },
      leftOpen,
    );
    assert.deepEqual([count.blank, count.invalid, count.totals], [0, 4, { b: 2, c: 1 }]);
  });

  it('reports no tie among winners, and elects nobody without a vote', () => {
    const { winners, runnersUp, ties, vacant } = marks({ a: 3, b: 3 }, { seats: 3 });
    assert.deepEqual([winners, runnersUp, ties, vacant], [['a', 'b'], [], [], 1]);
  });

  it('leaves a tied seat undecided', () => {
    const { winners, undecided, ties } = marks({ a: 3, b: 5, c: 3, d: 1 });
    assert.deepEqual([winners, undecided], [['b'], 1]);
    assert.deepEqual(ties, [{ about: 'seat', among: ['a', 'c'], places: 1, settled: 'open' }]);
  });

  it('draws a tied seat, and the order of the others', () => {
    const { winners, runnersUp, ties } = marks({ a: 3, b: 5, c: 3, d: 3 }, {}, lot([...'dcba']));
    assert.deepEqual(
      [winners, runnersUp],
      [
        ['b', 'd'],
        ['c', 'a'],
      ],
    );
    assert.deepEqual(ties, [
      { about: 'seat', among: ['a', 'c', 'd'], places: 1, settled: 'lot', drawn: ['d'] },
      { about: 'order', among: ['a', 'c'], places: 2, settled: 'lot', drawn: ['c', 'a'] },
    ]);
  });

  it('needs more than half of the valid ballots for an absolute majority', () => {
    const { majority, winners, runnersUp, vacant } = marks({ a: 5, b: 6, c: 1 }, { majority: 'absolute' });
    assert.deepEqual([majority, winners, runnersUp, vacant], [6, ['b'], ['a', 'c'], 1]);
  });

  it('takes the highest when more have an absolute majority than there are seats', () => {
    assert.deepEqual(marks({ a: 6, b: 7, c: 8 }, { majority: 'absolute' }).winners, ['c', 'b']);
  });

  it('throws on figures that cannot be', () => {
    assert.throws(() => marks({ x: 1 }), /unknown/);
    assert.throws(() => marks({ a: 11 }), /more votes/);
    assert.throws(() => marks({ a: 1.5 }), /whole/);
    assert.throws(() => marks({}, { blank: 13 }), /valid ballots/);
    assert.throws(() => marks({ a: 1, b: 1, c: 1 }, {}, () => ['a', 'a', 'b']), /exactly the tied/);
    assert.throws(() => countRanked('approval', poll('aa', 1), leftOpen), /different ids/);
    assert.throws(() => countRanked('approval', poll('a', 1, '1 x'), leftOpen), /unknown/);
    assert.throws(() => countRanked('approval', poll('a', 1, '-1 a'), leftOpen), /whole/);
    assert.throws(
      () => countRanked('approval', poll('a', 1, `${2 ** 52} a`, `${2 ** 52} a`), leftOpen),
      /sum/,
    );
  });
});
