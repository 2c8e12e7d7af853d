import { fromInstant, toInstant, UserError } from '#election';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** The zone's offset from UTC at a moment, such as +01:00. */
function offsetAt(moment: number, timeZone: string): string {
  try {
    const text = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(moment);
    return /[+-]\d\d:\d\d/.exec(text)?.[0] ?? '+00:00';
  } catch {
    throw new UserError(`"${timeZone}" is not a time zone.`, 'Give the name of one, such as Europe/Zurich.');
  }
}

/** What the zone's clocks show at an instant, such as 2027-03-07T12:00. */
export function localTime(instant: string, timeZone: string): string {
  const moment = fromInstant(instant);
  const ahead = -Date.parse(`1970-01-01T00:00${offsetAt(moment, timeZone)}`);
  return toInstant(moment + ahead).slice(0, 16);
}

/** The one instant at which the zone's clocks show this. A time that a clock change skips or repeats has none. */
export function localInstant(local: string, timeZone: string): string {
  const written = local.trim().replace(' ', 'T');
  const asUtc = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?$/.test(written) ? fromInstant(`${written}Z`) : NaN;
  if (Number.isNaN(asUtc))
    throw new UserError(`"${local}" is not a day and time that exists.`, 'Write it like 2027-03-07T12:00.');
  const offsets = new Set([asUtc - DAY, asUtc + DAY].map((moment) => offsetAt(moment, timeZone)));
  const [first, second] = [...offsets]
    .filter((offset) => offsetAt(Date.parse(written + offset), timeZone) === offset)
    .map((offset) => written + offset);
  const shown = written.replace('T', ' at ');
  if (!first)
    throw new UserError(`In ${timeZone} the clocks go forward and skip ${shown}.`, 'Choose another time.');
  if (second)
    throw new UserError(
      `In ${timeZone} the clocks go back, so ${shown} comes twice: as ${first} and as ${second}.`,
      'Choose another time, or write one of those two.',
    );
  return first;
}
