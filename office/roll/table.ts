import { CsvError, parse } from 'csv-parse/sync';

/** What a column may be headed, in order of preference, with case, accents, spaces and punctuation taken out. */
const HEADINGS = {
  id: [
    'id',
    'voterid',
    'uniqueid',
    'memberid',
    'membernumber',
    'memberno',
    'membershipnumber',
    'voternumber',
    'studentid',
    'employeeid',
    'identifier',
    'mitgliedsnummer',
    'identifiant',
    'number',
    'no',
    'nr',
  ],
  name: ['name', 'fullname', 'votername', 'membername', 'nom', 'nome'],
  firstName: ['firstname', 'givenname', 'forename', 'vorname', 'prenom'],
  lastName: ['lastname', 'familyname', 'surname', 'nachname', 'cognome'],
  email: ['email', 'emailaddress', 'mail', 'emailadresse', 'courriel'],
  district: ['district', 'districtid', 'ward', 'constituency', 'wahlkreis', 'circonscription'],
} as const;

export type Field = keyof typeof HEADINGS;

/** Rows are numbered as a spreadsheet shows them. `column` is the field, or empty for a whole row. */
export interface Problem {
  readonly row: number;
  readonly column: string;
  readonly message: string;
}

export interface Table {
  readonly rows: readonly (readonly string[])[];
  readonly separator: string;
  /** The index of the row of headings. */
  readonly header: number;
  readonly columns: ReadonlyMap<Field, number>;
}

const SEPARATORS = [',', ';', '\t', '|'];
const MOST_TITLE_ROWS = 50;

export function plain(heading: string): string {
  return heading
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function columnsOf(row: readonly string[]): Map<Field, number> {
  const headings = row.map(plain);
  const found = Object.entries(HEADINGS).flatMap(([field, names]) => {
    const name = names.find((candidate) => headings.includes(candidate));
    return name ? [[field as Field, headings.indexOf(name)] as const] : [];
  });
  return new Map(found);
}

function split(text: string, delimiter: string, to?: number): string[][] | Problem {
  try {
    // A quote inside a bare cell is kept. Spaces may surround a quoted one.
    const lenient = { relax_column_count: true, relax_quotes: true, ltrim: true };
    return parse(text, { delimiter, record_delimiter: ['\r\n', '\n', '\r'], ...lenient, to });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return {
      row: Number(error.records) + 1,
      column: '',
      message: 'A quotation mark in this row is never closed. Close or remove it.',
    };
  }
}

/** Finds the separator and the row of headings: those under which the most columns are known. */
export function readTable(contents: string): Table | Problem {
  // Excel hides this line, and numbers the rows without it. An old editor may end a file with Ctrl-Z.
  const text = contents.replace(/^"?sep=.?"?\r?\n/i, '').replace('\x1a', '');
  let best: { separator: string; header: number; columns: Map<Field, number> } | undefined;
  for (const separator of SEPARATORS) {
    for (let header = 0; header < MOST_TITLE_ROWS; header++) {
      const rows = split(text, separator, header + 1);
      const columns = columnsOf((Array.isArray(rows) && rows[header]) || []);
      if (columns.has('id') && columns.size > (best?.columns.size ?? 0))
        best = { separator, header, columns };
    }
  }
  if (!best)
    return {
      row: 1,
      column: 'id',
      message: 'No column is headed "id". Add a row of headings: id, name, email, district.',
    };
  const rows = split(text, best.separator);
  return Array.isArray(rows) ? { rows, ...best } : rows;
}
