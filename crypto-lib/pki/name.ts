import { MalformedError } from '../byte-tree.ts';
import * as der from './der.ts';

/** Each part has 1 to 64 characters, the bounds of RFC 5280. */
export interface Subject {
  readonly organization: string;
  readonly unit: string;
  readonly commonName: string;
}

/** UTF-8 cannot hold half a surrogate pair, so two subjects that had one could share an encoding. */
const PART = /^\P{Surrogate}{1,64}$/u;

function attribute(type: string, value: string): der.Der {
  if (!PART.test(value))
    throw new MalformedError("each part of a certificate's name needs 1 to 64 characters");
  return der.set(der.sequence(der.oid(type), der.text('UTF8', value)));
}

export function writeName({ organization, unit, commonName }: Subject): der.Der {
  return der.sequence(
    attribute('2.5.4.10', organization),
    attribute('2.5.4.11', unit),
    attribute('2.5.4.3', commonName),
  );
}

export function readName(name: der.Der): Subject {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const part = (index: number): string => decoder.decode(der.content(name, index, 0, 1));
  return { organization: part(0), unit: part(1), commonName: part(2) };
}
