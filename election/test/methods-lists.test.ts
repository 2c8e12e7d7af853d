import fc from 'fast-check';
import assert from 'node:assert/strict';
import { quick } from '../../crypto-lib/test/seeded.ts';
import { canonicalJson } from '../json.ts';
import { countLists, LIST_METHODS } from '../methods/index.ts';
import { IDS, leftOpen, lot } from './methods-helpers.ts';

/** 'a 100 X X1' is list a with 100 votes in connection X and its sub-connection X1. */
const lists = (...lines) =>
  lines
    .map((line) => line.split(' '))
    .map(([id, votes, connection, subConnection]) => ({
      id,
      votes: Number(votes),
      connection,
      subConnection,
    }));
const slate = (list, ...votes) =>
  votes.map((own, index) => ({ id: `${list}${index + 1}`, list, votes: own }));
const swiss = (input, tieBreak = leftOpen) =>
  countLists('hagenbach-bischoff', { candidates: [], ...input }, tieBreak);
const seatsBy = (method, seats, own) =>
  Object.values(countLists(method, { seats, lists: own, candidates: [] }, leftOpen).seats);

describe('seats for lists', () => {
  it('divides by 1, 2, 3 or by 1, 3, 5', () => {
    const own = lists('a 53', 'b 24', 'c 23');
    assert.deepEqual(
      LIST_METHODS.map((method) => seatsBy(method, 7, own)),
      [
        [4, 2, 1],
        [4, 2, 1],
        [3, 2, 2],
      ],
    );
  });

  it('does not overfill the seats when the votes divide exactly', () => {
    const count = swiss({ seats: 3, lists: lists('a 50', 'b 50') });
    assert.deepEqual([count.quota, count.seats, count.undecided], [26, { a: 1, b: 1 }, 1]);
  });

  it('compares quotients that floating point cannot tell apart', () => {
    assert.deepEqual(seatsBy('dhondt', 3, lists('a 6755399441055743', 'b 2251799813685248')), [2, 1]);
  });

  for (const method of LIST_METHODS) {
    it(`${method} serves connections, then sub-connections, whose ids are their connection's own`, () => {
      assert.deepEqual(
        seatsBy(method, 1, lists('a 30 X', 'b 19 X 1', 'c 12 X 1', 'X 50', 'e 40 Y 1')),
        [0, 1, 0, 0, 0],
      );
    });
  }

  it('keeps a connection apart from a list with its very name', () => {
    const count = swiss({ seats: 1, lists: [{ id: 'connection X', votes: 5 }, ...lists('a 2 X', 'b 3 X')] });
    assert.deepEqual(count.ties[0].among, ['connection X', "connection X'"]);
    assert.deepEqual(count.connections, [{ id: "connection X'", lists: ['a', 'b'], votes: 5, seats: 0 }]);
  });

  it('admits a list exactly at the threshold, and gives no connection the votes of one below', () => {
    const count = swiss({
      seats: 1,
      lists: lists('a 450', 'b 401 X', 'c 49 X', 'd 50', 'e 30 X', 'f 20'),
      threshold: { numerator: 5, denominator: 100 },
    });
    assert.deepEqual([count.belowThreshold, count.seats.a, count.quota], [['c', 'e', 'f'], 1, 451]);
  });

  it('gives no seat without votes', () => {
    const count = swiss({ seats: 2, lists: lists('a 0', 'b 0'), candidates: slate('a', 0, 0) });
    assert.deepEqual([count.winners, count.vacant, count.ties], [[], 2, []]);
  });
});

describe('equal claims to a list seat', () => {
  it('are no tie when each gets a seat', () => {
    assert.deepEqual(swiss({ seats: 2, lists: lists('a 30', 'b 30', 'c 29', 'd 28') }).ties, []);
  });

  it('go to the larger remainder in Swiss law, and to the lot under D’Hondt', () => {
    const input = { seats: 2, lists: lists('a 60', 'b 30'), candidates: [] };
    // The quota of 31 leaves 29 and 30.
    assert.deepEqual(swiss(input).ties, [
      { about: 'list-seat', among: ['a', 'b'], places: 1, settled: 'rule', drawn: ['b'] },
    ]);
    assert.deepEqual(countLists('dhondt', input, lot(['a'])).seats, { a: 2, b: 0 });
  });

  it('go to the list with more votes when the remainders are equal', () => {
    // The quota is 3; at the last seat a stands at 8/4 and b at 2/1, each with a remainder of 2.
    const count = swiss({ seats: 4, lists: lists('b 2', 'a 8') });
    assert.deepEqual([count.seats, count.ties[0].settled], [{ a: 4, b: 0 }, 'rule']);
  });

  it('go next to the better candidate in line, not the better first one', () => {
    const count = swiss({
      seats: 3,
      lists: lists('a 50', 'b 50'),
      candidates: [...slate('a', 30, 10), ...slate('b', 20, 11)],
    });
    assert.deepEqual([count.winners, count.ties[0].settled], [['a1', 'b1', 'b2'], 'rule']);
  });

  it('look for that candidate on the list that a connection would give the seat to', () => {
    const candidates = [...slate('a', 7), ...slate('b', 20), ...slate('c', 8)];
    assert.deepEqual(swiss({ seats: 1, lists: lists('a 30 X', 'b 20 X', 'c 50'), candidates }).winners, [
      'c1',
    ]);
  });

  it('go last to the lot, or stay open', () => {
    const input = {
      seats: 1,
      lists: lists('a 5', 'b 5', 'c 5'),
      candidates: [...slate('a', 4), ...slate('b', 4), ...slate('c', 3)],
    };
    assert.deepEqual(swiss(input, lot([...'cba'])).winners, ['b1']);
    const open = swiss(input);
    assert.deepEqual(
      [open.winners, open.undecided, open.ties.at(-1)],
      [[], 1, { about: 'list-seat', among: ['a', 'b'], places: 1, settled: 'open' }],
    );
  });
});

describe('candidates on lists', () => {
  const input = {
    seats: 3,
    lists: lists('a 70', 'b 30'),
    candidates: [...slate('a', 5), ...slate('b', 1, 9, 9)],
  };

  it('leaves vacant the seats beyond a list, and a tied one undecided', () => {
    const count = swiss(input);
    assert.deepEqual(
      [count.winners, count.vacantByList, count.vacant, count.undecided],
      [['a1'], { a: 1, b: 0 }, 1, 1],
    );
    assert.deepEqual(count.ties, [
      { about: 'seat', among: ['b2', 'b3'], places: 1, settled: 'open', list: 'b' },
    ]);
    assert.deepEqual(swiss(input, lot(['b3'])).runnersUpByList, { a: [], b: ['b2', 'b1'] });
    assert.deepEqual(count.totals, { a1: 5, b1: 1, b2: 9, b3: 9 });
  });

  it('follows the given order on a closed list', () => {
    const count = swiss({ ...input, closed: true });
    assert.deepEqual(
      [count.winners, count.runnersUp, count.totals, count.ties],
      [['a1', 'b1'], ['b2', 'b3'], { a: 70, b: 30 }, []],
    );
  });
});

describe('every list count', () => {
  const group = fc.constantFrom(undefined, '2', 'constructor');
  const list = fc.record({
    votes: fc.nat(12),
    connection: group,
    subConnection: group,
    own: fc.array(fc.nat(2), { maxLength: 4 }),
  });
  const inputs = fc
    .tuple(fc.integer({ min: 1, max: 8 }), fc.array(list, { minLength: 1, maxLength: 5 }))
    .map(([seats, rows]) => ({
      seats,
      lists: rows.map((row, index) => ({
        ...row,
        id: IDS[index],
        subConnection: row.connection && row.subConnection,
      })),
      candidates: [
        { id: IDS[0], list: IDS[0], votes: 1 },
        ...rows.flatMap(({ own }, index) => slate(IDS[index], ...own)),
      ],
    }));
  const methods = fc.constantFrom(...LIST_METHODS);
  const lots = [(tied) => tied.toSorted(), (tied) => tied.toSorted().reverse()];

  it('accounts for every seat, and elects with ties open only those whom a lot would', () => {
    const property = fc.property(methods, inputs, (method, input) => {
      const open = countLists(method, input, leftOpen);
      assert.equal(open.winners.length + open.undecided + open.vacant, input.seats);
      for (const drawn of lots.map((tieBreak) => countLists(method, input, tieBreak))) {
        assert.deepEqual([drawn.undecided, drawn.winners.length + drawn.vacant], [0, input.seats]);
        assert.deepEqual(
          open.winners.filter((id) => !drawn.winners.includes(id)),
          [],
        );
        if (open.ties.every(({ settled }) => settled !== 'open'))
          assert.equal(canonicalJson(drawn), canonicalJson(open));
      }
    });
    fc.assert(property, quick(2000));
  });

  it('gives the same seats whatever the order of the lists', () => {
    const property = fc.property(methods, inputs, (method, input) => {
      const reversed = { ...input, lists: input.lists.toReversed() };
      assert.deepEqual(countLists(method, reversed, lots[0]).seats, countLists(method, input, lots[0]).seats);
    });
    fc.assert(property, quick(2000));
  });

  it('gives the seats to the highest quotients of a full table', () => {
    const property = fc.property(
      methods,
      fc.integer({ min: 1, max: 30 }),
      fc.array(fc.integer({ min: 1, max: 500 }), { minLength: 1 }),
      (method, seats, votes) => {
        const step = method === 'sainte-lague' ? 2 : 1;
        const table = votes.flatMap((own, index) =>
          Array.from({ length: seats + 1 }, (_, row) => [own / (step * row + 1), index]),
        );
        table.sort(([a], [b]) => b - a);
        fc.pre(table[seats - 1][0] !== table[seats][0]);
        const expected = votes.map(
          (_, index) => table.slice(0, seats).filter(([, owner]) => owner === index).length,
        );
        assert.deepEqual(
          seatsBy(method, seats, lists(...votes.map((own, index) => `l${index} ${own}`))),
          expected,
        );
      },
    );
    fc.assert(property, quick(300));
  });
});
