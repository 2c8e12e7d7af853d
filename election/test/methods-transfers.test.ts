import assert from 'node:assert/strict';
import { countRanked } from '../methods/index.ts';
import { UserError } from '../user-error.ts';
import { leftOpen, lot, poll } from './methods-helpers.ts';

const stv = (input, tieBreak = leftOpen) => countRanked('scottish-stv', input, tieBreak);
const irv = (input, tieBreak = leftOpen) => countRanked('irv', input, tieBreak);
const actions = ({ stages }) => stages.slice(1).map(({ action, who }) => `${action} ${who.join('')}`);

describe('Scottish STV', () => {
  it('cuts each ballot to five decimals, and transfers the last exclusion', () => {
    const count = stv(poll('abc', 2, '4 a b', '2 a c', '1 a', '2 b', '2 c b'));
    assert.equal(count.quota, 4);
    // 3/7 is 0.42857 a ballot.
    assert.deepEqual(count.stages[1], {
      action: 'surplus',
      who: ['a'],
      totals: { a: '4.00000', b: '3.71428', c: '2.85714' },
      elected: [],
      nonTransferable: '0.42857',
      lostToRounding: '0.00001',
    });
    assert.deepEqual(count.stages[2].totals, { a: '4.00000', b: '5.71428', c: '0.00000' });
    assert.deepEqual([count.winners, count.runnersUp], [['a', 'b'], ['c']]);
  });

  it('transfers the larger surplus first, past whoever has the quota, and none of nothing', () => {
    const count = stv(poll('abcde', 4, '12 a b c d', '14 b a c d', '8 c', '1 d', '1 e'));
    assert.deepEqual(actions(count), ['surplus b', 'surplus a']);
    assert.deepEqual(count.stages[1].totals, {
      a: '12.00000',
      b: '8.00000',
      c: '8.00000',
      d: '6.99998',
      e: '1.00000',
    });
  });

  it('stays exact beyond 2^53 hundred-thousandths', () => {
    const count = stv(poll('abc', 2, '6000000000000000 a b', '1 b', '2999999999999996 c'));
    assert.equal(count.quota, 3_000_000_000_000_000);
    assert.equal(count.stages[1].totals.b, '3000000000000001.00000');
  });

  it('rejects an equal first rank, and stops a ballot at a later one', () => {
    const count = stv(poll('abcd', 1, '9 a=b', '4 a', '5 b', '1 d', '2 c a=d a'));
    assert.deepEqual([count.invalid, count.winners, count.stages[2].nonTransferable], [9, ['b'], '3.00000']);
  });

  it('elects all when no more stand than there are seats, but nobody without a valid vote', () => {
    const count = stv(poll('ab', 3, '1 b'));
    assert.deepEqual([count.winners, count.vacant, count.stages.length], [['b', 'a'], 1, 1]);
    assert.deepEqual(stv(poll('ab', 2, '4')).winners, []);
  });

  it('settles a tie at the latest stage that differs, not the first', () => {
    // a and b stand at 6:5, then 6:7, then 9:9.
    const count = stv(poll('abcde', 1, '6 a', '5 b', '2 c b', '3 d a', '2 d b', '12 e'), lot([...'bcdea']));
    assert.deepEqual(actions(count).slice(0, 3), ['exclusion c', 'exclusion d', 'exclusion a']);
    assert.deepEqual(count.ties, [
      { about: 'exclusion', among: ['a', 'b'], places: 1, stage: 4, settled: 'earlier-stage', drawn: ['a'] },
    ]);
  });

  it('draws only among those whom earlier stages leave tied', () => {
    const count = stv(poll('abcd', 1, '3 a', '3 b', '4 c', '1 d a', '1 d b'), lot([...'bac']));
    assert.deepEqual(
      count.ties.slice(0, 2).map(({ among, settled, drawn }) => [among, settled, drawn]),
      [
        [['a', 'b', 'c'], 'earlier-stage', ['a', 'b']],
        [['a', 'b'], 'lot', ['a']],
      ],
    );
  });

  it('transfers the better of equal surpluses by lot first', () => {
    const count = stv(poll('abcd', 3, '8 a c', '8 b d', '2 c', '1 d'), lot([...'ba']));
    assert.deepEqual(count.ties[0], {
      about: 'surplus',
      among: ['a', 'b'],
      places: 1,
      stage: 2,
      settled: 'lot',
      drawn: ['b'],
    });
    assert.equal(actions(count)[0], 'surplus b');
  });

  it('goes on past open ties that change no seat', () => {
    const count = stv(poll('abcdefghijklmnop', 1, '5 a', '4 b', '1 c', '1 d'));
    assert.deepEqual([count.winners, count.undecided], [['a'], 0]);
    assert.deepEqual(count.ties.at(-1).among, ['c', 'd']);
  });

  it('stops at the open tie that decides a seat, and still elects whoever wins either way', () => {
    const count = stv(poll('abcxy', 2, '3 a', '2 b', '2 c'));
    assert.deepEqual([count.winners, count.undecided, count.ties.at(-1).among], [['a'], 1, ['b', 'c']]);
    const below = stv(poll('abc', 2, '3 a', '3 b', '3 c'));
    assert.deepEqual([below.winners, below.undecided], [[], 2]);
    const certain = stv(poll('abcd', 2, '4 a', '3 b', '3 c', '3 d'));
    assert.deepEqual(
      [certain.quota, certain.winners, certain.undecided, certain.stages.length],
      [5, ['a'], 1, 1],
    );
  });

  it('leaves the seat undecided when the ways to settle a tie are too many to try', () => {
    const minor = [...'bcdefghijk'];
    const count = stv(poll(['a', ...minor], 1, '5 a', ...minor.map((id) => `1 ${id}`)));
    assert.deepEqual([count.winners, count.undecided, count.ties[0].among], [[], 1, minor]);
  });
});

describe('instant runoff', () => {
  it('excludes together those who cannot catch up, and stops at a majority of live ballots', () => {
    const count = irv(poll('abcde', 1, '9 a', '8 b', '5 c b', '2 d', '1 e a'));
    assert.deepEqual(actions(count), ['exclusion de', 'exclusion c']);
    assert.deepEqual([count.winners, count.runnersUp], [['b'], [...'acde']]);
    assert.deepEqual([count.stages[2].totals.b, count.stages[2].nonTransferable], ['13.00000', '2.00000']);
  });

  it('keeps a candidate whom those below could just reach', () => {
    assert.equal(actions(irv(poll('abcd', 1, '4 a', '3 b', '2 c', '1 d c')))[0], 'exclusion d');
  });

  it('exhausts a ballot for good at two equals who still stand, and else gives it to the one', () => {
    const count = irv(poll('abcd', 1, '9 a', '8 b', '5 c', '1 a=c', '1 d b=c', '2 c d=b'));
    assert.deepEqual(
      [count.invalid, count.stages[2].totals.a, count.stages[2].totals.b],
      [0, '9.00000', '10.00000'],
    );
  });

  it('reports a dead heat once', () => {
    const { winners, undecided, ties } = irv(poll('ab', 1, '2 a', '2 b'));
    assert.deepEqual([winners, undecided], [[], 1]);
    assert.deepEqual(ties, [{ about: 'exclusion', among: ['a', 'b'], places: 1, stage: 2, settled: 'open' }]);
    assert.deepEqual(irv(poll('ab', 1, '2 a', '2 b'), lot(['b'])).winners, ['b']);
  });

  it('refuses two seats by name', () => {
    assert.throws(
      () => irv(poll('abc', 2)),
      (error) => error instanceof UserError && /irv.*\n.*scottish-stv/.test(error.message),
    );
  });
});
