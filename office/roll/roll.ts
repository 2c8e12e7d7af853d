import { UserError } from '#election';
import { readText } from '../text.ts';
import { plain, readTable, type Field, type Problem, type Table } from './table.ts';

export interface Voter {
  readonly id: string;
  readonly name: string;
  readonly email: string;
  readonly district?: string;
  /** A lower-case language code such as "de", for the card and the mail. */
  readonly language?: string;
  /** The postal address, line by line, without the name. */
  readonly address?: readonly string[];
}

/** While any problem stands there are no voters, so that a faulty roll cannot be half imported. */
export interface Roll {
  readonly voters: readonly Voter[];
  readonly problems: readonly Problem[];
}

export type Districts = readonly { readonly id: string; readonly name: string }[];

const EMAIL = /^[^\s@,;<>"]+@[^\s@,;<>".]+(\.[^\s@,;<>".]+)+$/;

function tidy(cell = ''): string {
  return cell
    .normalize('NFC')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** A district by its id or its name, in any case. A roll may leave out the only one. */
function findDistrict(districts: Districts, written: string): string | undefined {
  const byId = districts.filter(({ id }) => !written || id.toLowerCase() === written.toLowerCase());
  const found =
    byId.length > 0
      ? byId
      : districts.filter(({ name }) => tidy(name).toLowerCase() === written.toLowerCase());
  return found.length === 1 ? found[0]?.id : undefined;
}

function readVoters({ rows, header, columns, separator }: Table, districts?: Districts): Roll {
  const headings = (rows[header] ?? []).map(plain);
  // Between two stray quotation marks, whole rows become one cell, and their voters would vanish.
  const swallowsRows = (text: string): boolean =>
    /[\r\n]/.test(text) && text.split(separator).length >= headings.length;
  const voters: Voter[] = [];
  const problems: Problem[] = [];
  const rowOfId = new Map<string, number>();
  const known = new Map<string, string | undefined>();
  for (const [field, index] of columns) {
    if (headings.lastIndexOf(headings[index] ?? '') === index) continue;
    problems.push({
      row: header + 1,
      column: field,
      message: 'Two columns have this heading. Rename or remove one.',
    });
  }
  for (const [index, raw] of rows.entries()) {
    const cells = raw.map(tidy);
    const isHeadings = cells.map(plain).join() === headings.join();
    if (index < header || isHeadings || cells.every((cell) => !cell)) continue;
    const row = index + 1;
    const complain = (column: string, message: string): number => problems.push({ row, column, message });
    const cell = (field: Field): string => cells[columns.get(field) ?? -1] ?? '';
    const [id, email, written] = [cell('id'), cell('email'), cell('district')];
    const name = columns.has('firstName')
      ? `${cell('firstName')} ${cell('lastName') || cell('name')}`.trim()
      : cell('name') || cell('lastName');

    if (cells.slice(headings.length).some(Boolean))
      complain(
        '',
        'This row has more cells than there are headings. Put quotes around a cell that holds the separator.',
      );
    if (raw.some((text) => swallowsRows(text)))
      complain('', 'A cell in this row runs over into other voters’ rows. Look for a stray quotation mark.');
    if (!id) complain('id', 'The id is empty. Give every voter one, and remove rows that are not voters.');
    else if (/^\d[.,]\d+E\+\d+$/i.test(id))
      complain('id', 'A spreadsheet has rounded this id. Format the column as text and enter it again.');
    else if (rowOfId.has(id.toLowerCase()))
      complain(
        'id',
        `The id ${id} is in row ${rowOfId.get(id.toLowerCase()) ?? 0} too. Remove one row, or correct its id.`,
      );
    else if (columns.size > 1 && cells.length === 1)
      complain('', 'This row has one cell only. Complete it, or remove it if it is not a voter.');
    else rowOfId.set(id.toLowerCase(), row);
    if (email && !EMAIL.test(email))
      complain('email', `"${email}" is not an e-mail address. Correct it, or leave the cell empty.`);
    if (districts && !known.has(written)) known.set(written, findDistrict(districts, written));
    const district = districts ? known.get(written) : written;
    if (district === undefined) {
      const ids =
        districts
          ?.slice(0, 10)
          .map((one) => one.id)
          .join(', ') ?? '';
      complain(
        'district',
        `${written ? `"${written}" is not a district of this election` : 'The district is missing'}. Write one of: ${ids}.`,
      );
    }
    voters.push({ id, name, email, ...(district && { district }) });
  }
  if (voters.length === 0)
    problems.push({ row: header + 2, column: '', message: 'There are no voters below the headings.' });
  return { voters: problems.length > 0 ? [] : voters, problems };
}

/** Reads a CSV or tab-separated roll. With `districts`, each voter's is checked and given by its id. */
export async function readRoll(
  path: string,
  options: { encoding?: string; districts?: Districts } = {},
): Promise<Roll & { encoding: string }> {
  const { text, encoding } = await readText(path, options.encoding);
  const table = readTable(text);
  return {
    ...('rows' in table ? readVoters(table, options.districts) : { voters: [], problems: [table] }),
    encoding,
  };
}

export function describeProblem({ row, column, message }: Problem): string {
  return `row ${row}${column && `, ${column}`}: ${message}`;
}

export function requireSound(path: string, { voters, problems }: Roll): readonly Voter[] {
  if (problems.length === 0) return voters;
  const lines = problems.map((problem) => `  ${describeProblem(problem)}`);
  throw new UserError(
    [`${path} has problems, so nothing was imported:`, ...lines].join('\n'),
    'Mend them and run the command again.',
  );
}
