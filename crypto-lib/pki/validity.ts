import { MalformedError } from '../byte-tree.ts';
import * as der from './der.ts';

/** RFC 5280's date for a certificate that does not expire: a record stays verifiable for good. */
const NEVER = der.text('GENERALIZEDTIME', '99991231235959Z');

/** To the second. RFC 5280 prescribes two-digit years from 1950 to 2049, and four digits after that. */
export function writeValidity(notBefore: Date): der.Der {
  const year = notBefore.getUTCFullYear();
  if (!(year >= 1950 && year <= 9999))
    throw new MalformedError('a certificate needs a date from 1950 to 9999');
  const time = `${notBefore.toISOString().replace(/\D/g, '').slice(0, 14)}Z`;
  return der.sequence(
    year < 2050 ? der.text('UTCTIME', time.slice(2)) : der.text('GENERALIZEDTIME', time),
    NEVER,
  );
}

export function readNotBefore(validity: der.Der): Date {
  const time = new TextDecoder().decode(der.content(validity, 0));
  const century = time.length > 'YYMMDDhhmmssZ'.length ? '' : time < '50' ? '20' : '19';
  return new Date((century + time).replace(/^(....)(..)(..)(..)(..)/, '$1-$2-$3T$4:$5:'));
}
