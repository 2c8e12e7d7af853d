import assert from 'node:assert/strict';
import iconv from 'iconv-lite';
import { group, saved } from '../../cli/test/harness.ts';
import { readDefinition, readRoll } from '../index.ts';

describe('a roll', () => {
  const CLEAN = 'id,name,email\n007,Zoë O’Neil,zoe@example.org\n8,"Roe; ""Al"", jr",\n';
  const VOTERS = [
    { id: '007', name: 'Zoë O’Neil', email: 'zoe@example.org' },
    { id: '8', name: 'Roe; "Al", jr', email: '' },
  ];

  for (const [how, contents] of Object.entries({
    'as it is': CLEAN,
    'with a byte-order mark and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    'with CR alone': CLEAN.replaceAll('\n', '\r'),
    'in UTF-16 without a mark': iconv.encode(CLEAN, 'utf-16be'),
    'in Windows-1252': iconv.encode(CLEAN, 'windows-1252'),
    'with decomposed accents': CLEAN.normalize('NFD'),
    'with a title, semicolons, other headings and empty rows':
      'sep=;\nMembers, 2027;;\n;;\nE-Mail;Member no.;Full name;Phone\nzoe@example.org; 007 ;Zoë O’Neil;1\n\n;8;"Roe; ""Al"", jr";2\n',
    'with the name in two columns':
      'Last name\tFirst name\tID\tmail\nO’Neil\tZoë\t007\tzoe@example.org\n"Roe; ""Al"", jr"\t\t8\t\n',
  })) {
    it(`is read ${how}`, async () => {
      const { voters, problems } = await readRoll(saved(contents));
      assert.deepEqual([voters, problems], [VOTERS, []]);
    });
  }

  it('has every problem named at once by row and column, and then gives no voter', async () => {
    const rows = [
      'Title',
      'id,name,email,district',
      '1,"Two\nlines",,North',
      '1,B,,north',
      ',C,,north',
      '4,D,d@example,North ward',
      '5,E,,west',
      '6,Doe,Jo,,north',
      '1.2E+11,G,,north',
      'Total: 7',
    ];
    const districts = [
      { id: 'north', name: 'North ward' },
      { id: 'south', name: 'South ward' },
    ];
    const { voters, problems } = await readRoll(saved(rows.join('\n')), { districts });
    assert.deepEqual(voters, []);
    assert.deepEqual(
      problems.map(({ row, column }) => `${row} ${column}`.trim()),
      ['4 id', '5 id', '6 email', '7 district', '8', '8 email', '8 district', '9 id', '10', '10 district'],
    );
  });

  for (const [what, contents, message] of [
    ['no headings', '1,A,a@example.org\n', /No column is headed "id"/],
    ['no voters', 'id,name\n', /no voters/],
    ['a heading twice', 'id,name,ID\n1,A,2\n', /Two columns/],
    ['a quote that is never closed', 'id,name\n1,A\n2,"B\n3,C\n', /never closed/],
    [
      'two stray quotes that swallow a row',
      'id,name,email\n1,"A,a@example.org\n2,B,b@example.org\n3,C",c@example.org\n',
      /runs over/,
    ],
    ['two stray quotes that swallow a row without addresses', 'id,name\n1,"A\n2,B\n3,C"\n', /runs over/],
  ]) {
    it(`is refused with ${what}`, async () =>
      assert.match((await readRoll(saved(contents))).problems[0].message, message));
  }

  it('says so if it is a workbook', () => assert.rejects(readRoll(saved('PK\x03\x04')), /Save it as text/));
});

describe('a definition’s file', () => {
  const read = (text) => readDefinition(saved(text), group);
  const TEXT = `{
  // The annual meeting
  "version": 1, "title": "Café", "contact": "A", "timeZone": "UTC",
  "opens": "2030-01-01T00:00Z", "closes": "2030-01-02T00:00Z",
  "contests": [
    { "type": "referendum", "id": "dues", "title": "Dues" },
  ],
}`;

  it('may have comments and trailing commas, in any usual encoding', async () => {
    for (const contents of [
      TEXT,
      iconv.encode(TEXT, 'utf-16le', { addBOM: true }),
      iconv.encode(TEXT, 'windows-1252'),
    ]) {
      assert.equal((await read(contents)).terms.title, 'Café');
    }
  });

  it('may have a space in its times', async () => {
    assert.equal(
      (await read(TEXT.replace('2030-01-01T00:00Z', '2030-01-01 00:00 +0100'))).terms.opens,
      '2030-01-01T00:00+01:00',
    );
  });

  it('has each fault named by its line', async () => {
    await assert.rejects(
      read(TEXT.replace('"dues",', '"dues"')),
      /line 6: this is not JSON \(comma expected\)/,
    );
    await assert.rejects(
      read(TEXT.replace('"closes"', '"opens"')),
      /line 4: the field "opens" is given twice/,
    );
    await assert.rejects(
      read(TEXT.replace('"id": "dues"', '"id": "the dues"')),
      /line 6: \/contests\/0\/id must be/,
    );
  });
});
