/** Rows are numbered, and columns lettered, as a spreadsheet shows them. */
export interface Problem {
  readonly row: number;
  /** The field, or empty for a whole row. */
  readonly column: string;
  readonly letter?: string;
  readonly message: string;
}

export interface Row {
  readonly number: number;
  readonly cells: readonly string[];
  /** By column, why a workbook's cell cannot be taken as text. */
  readonly faults?: ReadonlyMap<number, string>;
  readonly hidden?: boolean;
}

export function columnLetter(index: number): string {
  return index < 0 ? '' : columnLetter(Math.floor(index / 26) - 1) + String.fromCharCode(65 + (index % 26));
}

export function tidy(cell = ''): string {
  return cell
    .normalize('NFC')
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** Without case, accents, spaces and punctuation. */
export function plain(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(/[^\p{L}\p{N}]/gu, '');
}
