import assert from 'node:assert/strict';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { range } from '#crypto-lib';
import { parse } from 'csv-parse/sync';
import { runName } from '../battery.ts';
import { binCounts } from '../report/plots.ts';
import { writeReport } from '../report/write.ts';
import { jobsOf, outputPath } from '../study.ts';
import { outputOf, scratch } from './samples.ts';

describe('the report of a study', () => {
  const path = scratch();
  const datasets = { fortuna: 2, 'aes-ofb': 1, randu: 1 };
  const study = { dieharder: '3.31.1', seed: '<b>', battery: 'paper', interleave: false, datasets };
  const read = (name) => readFile(path(name), 'utf8');
  const readCsv = async (name) => parse(await read(name), { bom: true, columns: true });

  function roundsOf({ generator, dataset, run }) {
    const place = `${generator} ${dataset} ${runName(run)}`;
    if (place === 'fortuna 2 rgb_bitdist-3') return [[0.002], [0.4]];
    if (place === 'fortuna 1 diehard_sums' || place === 'randu 1 diehard_squeeze') return [[0]];
    return [range(run.rows).map(() => 0.25 * dataset)];
  }

  before(async () => {
    for (const job of jobsOf(study)) {
      await mkdir(dirname(outputPath(path(), job)), { recursive: true });
      await writeFile(outputPath(path(), job), outputOf(job.run, ...roundsOf(job)));
    }
    assert.equal((await writeReport(path(), study)).verdict, 'passed');
  });

  it('puts our columns beside the paper’s Table 2', async () => {
    const rows = await readCsv('table.csv');
    const row = (name) => Object.values(rows.find(({ Test }) => Test === name)).join();
    assert.equal(rows.length, 24);
    assert.equal(rows.filter((each) => each['Paper: flawed'] === 'FAIL').length, 16);
    assert.equal(
      row('Squeeze'),
      'Squeeze,13,good,pass,pass,FAIL,pass,pass,0.25000000,pass,pass,0.25000000,FAIL,FAIL,0.00000000',
    );
    assert.match(row('Sums'), /^Sums,14,do not use,pass,pass,pass,\(FAIL\),FAIL,0\.0{8},\(pass\),/);
    assert.match(row('RGB bit distribution'), /,good,pass,pass,FAIL,pass,FAIL,0\.00200000,/);
  });

  it('gives every p-value in CSV and JSON alike', async () => {
    const [rows, { pValues }] = [await readCsv('p-values.csv'), JSON.parse(await read('report.json'))];
    assert.equal(rows.length, 4 * 80);
    assert.deepEqual(
      rows.map(({ p }) => Number(p)),
      pValues.map(({ p }) => p),
    );
    assert.deepEqual(
      rows.filter(({ assessment }) => assessment === 'WEAK').map((row) => Object.values(row).join()),
      ['fortuna,2,200,rgb_bitdist-3,3,true,100,0.00200000,WEAK,200,0.40000000,PASSED'],
    );
  });

  it('draws two plots for each generator, singles out weak and failed results, and escapes the seed', async () => {
    const page = await read('report.html');
    assert.equal(page.match(/<svg /g).length, 6);
    assert.match(
      page,
      /p-values of Fortuna\. From the lowest tenth to the highest: 1, 0, 76, 0, 0, 75, 0, 0, 0, 0\./,
    );
    const [singledOut] = /aria-label="Weak and failed results".*?<\/table>/s.exec(page);
    assert.deepEqual(singledOut.match(/\b(diehard|rgb|sts)_[\w-]+/g), ['diehard_sums', 'rgb_bitdist-3']);
    assert.ok(!page.includes('<b>'));
    assert.deepEqual(binCounts([0, 0.1, 1]), [1, 1, 0, 0, 0, 0, 0, 0, 0, 1]);
  });

  it('names a damaged run, and does not judge without it', async () => {
    await writeFile(path('raw/randu-1/diehard_craps.txt'), '# dieharder\n');
    await assert.rejects(writeReport(path(), study), /diehard_craps\.txt is damaged: it has 0 rows/);
  });
});
