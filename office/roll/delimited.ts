import { CsvError, parse } from 'csv-parse/sync';
import { findHeader, MOST_TITLE_ROWS } from './headings.ts';
import type { Problem, Row } from './table.ts';

export const SEPARATORS: Readonly<Record<string, string>> = {
  ',': 'commas',
  ';': 'semicolons',
  '\t': 'tabs',
  '|': 'vertical bars',
};

/** The rows as far as they can be read, and why not further. */
function split(text: string, delimiter: string, to?: number): { rows: Row[]; problem?: Problem } {
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      to,
      // A quote inside a bare cell is kept. Spaces may come before a quoted one.
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      on_record: (cells: string[]) => {
        rows.push({ number: rows.length + 1, cells });
        return cells;
      },
    });
    return { rows };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const message = 'A quotation mark in this row is never closed. Close or remove it.';
    return { rows, problem: { row: rows.length + 1, column: '', message } };
  }
}

/** Splits text by the separator under which the most headings are known. */
export function readDelimited(contents: string): { rows: Row[]; separator: string; problem?: Problem } {
  // Excel hides this line, and numbers the rows without it. An old editor may end a file with Ctrl-Z.
  const text = contents.replace(/^"?sep=.?"?\r?\n/i, '').replace('\x1a', '');
  const known = (separator: string): number =>
    findHeader(split(text, separator, MOST_TITLE_ROWS).rows)?.columns.size ?? 0;
  const { separator } = Object.keys(SEPARATORS)
    .map((candidate) => ({ separator: candidate, size: known(candidate) }))
    .reduce((best, next) => (next.size > best.size ? next : best));
  return { ...split(text, separator), separator };
}
