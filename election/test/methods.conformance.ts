import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { sharedData } from '../../crypto-lib/test/shared-data.ts';
import { countLists, countRanked, readBlt, readListTotals } from '../methods/index.ts';

const leftOpen = () => undefined;
const sorted = (ids) => ids.map(String).sort();
const numbered = (values) => Object.fromEntries(values.map((value, index) => [index + 1, value]));

/** One test for each election in a folder. */
function eachElection(folder, ending, check) {
  const files = readdirSync(sharedData(folder)).filter((file) => file.endsWith('.expected.json'));
  assert.notEqual(files.length, 0);
  const read = (file) => readFileSync(sharedData(folder, file), 'utf8');
  for (const file of files) {
    const input = file.replace('.expected.json', ending);
    it(`${folder}/${input}`, () => check(read(input), JSON.parse(read(file))));
  }
}

function countBlt(method, blt) {
  return countRanked(method, { ...blt, candidates: Object.keys(numbered(blt.candidates)) }, leftOpen);
}

function checkRunoff(blt, official) {
  const count = countBlt('irv', blt);
  const idOf = (name) => blt.candidates.indexOf(name) + 1;
  assert.equal(count.ballots, official.ballots);
  assert.deepEqual(count.winners, [String(idOf(official.winner))]);
  assert.equal(count.stages.length, official.rounds.length);
  for (const [index, { totals, exhausted, eliminated }] of official.rounds.entries()) {
    assert.deepEqual(
      count.stages[index].totals,
      numbered(blt.candidates.map((name) => `${totals[name] ?? 0}.00000`)),
    );
    assert.equal(count.stages[index].nonTransferable, `${exhausted}.00000`);
    assert.deepEqual(sorted(count.stages[index + 1]?.who ?? []), sorted(eliminated.map(idOf)));
  }
}

function checkPairwise(blt, official) {
  const count = countBlt('schulze', blt);
  assert.deepEqual(blt.candidates, official.options);
  assert.equal(count.ballots, official.ballots);
  assert.deepEqual(count.pairwise, numbered(official.pairwise.map(numbered)));
  assert.deepEqual(count.winners, [String(official.winner)]);
}

describe('official results', () => {
  eachElection('stv', '.blt', (text, official) => {
    const blt = readBlt(text);
    const count = countBlt('scottish-stv', blt);
    assert.deepEqual([blt.candidates, blt.seats], [official.candidates, official.seats]);
    assert.equal(count.ballots - count.blank - count.invalid, official.validBallots);
    assert.equal(count.quota, official.quota);
    assert.deepEqual(
      count.stages.map(({ totals }) => totals),
      official.stages.map(({ totals }) => numbered(totals)),
    );
    assert.deepEqual(sorted(count.winners), sorted(official.winners));
  });

  eachElection('ranked', '.blt', (text, official) =>
    (official.rounds ? checkRunoff : checkPairwise)(readBlt(text), official),
  );

  eachElection('approval', '.blt', (text, official) => {
    const count = countBlt('approval', readBlt(text));
    assert.deepEqual([count.ballots, count.totals], [official.ballots, official.totals]);
  });

  eachElection('list', '.json', (text, { expected }) => {
    const count = countLists('hagenbach-bischoff', readListTotals(JSON.parse(text)), leftOpen);
    assert.deepEqual(count.seats, expected.seatsByList);
    assert.deepEqual(sorted(count.winners), sorted(expected.electedCandidates ?? []));
    assert.deepEqual([count.undecided, count.vacant], [0, 0]);
  });
});
