import {
  checkListTotals,
  checkWhole,
  flaw,
  type CandidateTotal,
  type ListTotal,
  type ListTotals,
} from './list-totals.ts';

type Fields = Readonly<Record<string, unknown>>;

function isAbsent(value: unknown): value is null | undefined {
  return value === null || value === undefined;
}

/** The Federal Statistical Office writes spaces for no connection. */
function isUnfilled(value: unknown): boolean {
  return isAbsent(value) || (typeof value === 'string' && value.trim() === '');
}

function readFields(place: string, value: unknown, expected: string): Fields {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Fields;
  throw flaw(place, 'is not an object', `Write an object with ${expected}.`);
}

function readArray(place: string, value: unknown): readonly unknown[] {
  if (Array.isArray(value)) return value;
  throw flaw(place, isAbsent(value) ? 'is missing' : 'is not an array', 'Write the entries between [ and ].');
}

/** Exports often number their lists. */
function readId(place: string, value: unknown): string {
  if (typeof value === 'string' && value.trim() !== '') return value;
  if (Number.isSafeInteger(value)) return String(value);
  throw flaw(place, isAbsent(value) ? 'is missing' : 'is not an id', 'Write a text in quotes, such as "01".');
}

function readList(value: unknown, index: number): ListTotal {
  const place = `/lists/${index}`;
  const fields = readFields(place, value, '"id" and "votes"');
  const group = (name: 'connection' | 'subConnection'): Partial<ListTotal> =>
    isUnfilled(fields[name]) ? {} : { [name]: readId(`${place}/${name}`, fields[name]) };
  return {
    id: readId(`${place}/id`, fields.id),
    votes: checkWhole(`${place}/votes`, fields.votes),
    ...group('connection'),
    ...group('subConnection'),
  };
}

function readCandidate(value: unknown, index: number): CandidateTotal {
  const place = `/candidates/${index}`;
  const { id, list, votes } = readFields(place, value, '"id", "list" and "votes"');
  return {
    id: readId(`${place}/id`, id),
    list: readId(`${place}/list`, list),
    ...(!isAbsent(votes) && { votes: checkWhole(`${place}/votes`, votes) }),
  };
}

/** From the digits, because 4.35 * 100 is not 435 in floating point. */
function readThreshold(value: unknown): ListTotals['threshold'] {
  const digits =
    typeof value === 'number' && value <= 100 ? /^(\d+)(?:\.(\d\d?))?$/.exec(String(value)) : null;
  if (!digits) {
    throw flaw(
      '/threshold',
      'is not a percentage from 0 to 100 with up to two decimals',
      'Write 5 for five per cent, or leave it out.',
    );
  }
  const [, whole = '', decimals = ''] = digits;
  return { numerator: Number(whole + decimals.padEnd(2, '0')), denominator: 10_000 };
}

/** Reads parsed JSON, and passes over fields that it does not know. Throws `UserError` with the place and the mend. */
export function readListTotals(value: unknown): ListTotals {
  const fields = readFields('', value, '"seats" and "lists"');
  const { threshold, closed } = fields;
  if (!isAbsent(closed) && typeof closed !== 'boolean') {
    throw flaw('/closed', 'is neither true nor false', 'Write one of them without quotes, or leave it out.');
  }
  const figure = (name: 'ballots' | 'blank' | 'invalid'): Partial<ListTotals> =>
    isAbsent(fields[name]) ? {} : { [name]: checkWhole(`/${name}`, fields[name]) };
  const totals: ListTotals = {
    seats: checkWhole('/seats', fields.seats, 1),
    lists: readArray('/lists', fields.lists).map(readList),
    candidates: readArray('/candidates', fields.candidates ?? []).map(readCandidate),
    ...(!isAbsent(threshold) && { threshold: readThreshold(threshold) }),
    ...(closed === true && { closed }),
    ...figure('ballots'),
    ...figure('blank'),
    ...figure('invalid'),
  };
  if (totals.lists.length === 0) throw flaw('/lists', 'is empty', 'Add each list with its "id" and "votes".');
  checkListTotals(totals);
  return totals;
}
