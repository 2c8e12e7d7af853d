import * as Type from 'typebox';
import { Closed, Id, Name, Prose, type Flaw } from '../schema.ts';

const Places = Type.Integer({ minimum: 1, maximum: 1000 });
const Candidate = Closed({ id: Id, name: Name, description: Type.Optional(Prose) });
export type Candidate = Type.Static<typeof Candidate>;

const heading = { id: Id, title: Name, description: Type.Optional(Prose) };
const election = {
  ...heading,
  seats: Places,
  candidates: Type.Array(Candidate, { minItems: 1, maxItems: 10_000 }),
};

export const CONTEST_SCHEMAS = {
  /** Yes or no. */
  referendum: Closed({ type: Type.Literal('referendum'), ...heading }),
  /** A voter marks up to `maximum` candidates; by default as many as there are seats. */
  choice: Closed({ type: Type.Literal('choice'), ...election, maximum: Type.Optional(Places) }),
  /** A voter marks any number of candidates. */
  approval: Closed({ type: Type.Literal('approval'), ...election }),
};

export const Contest = Type.Union([
  CONTEST_SCHEMAS.referendum,
  CONTEST_SCHEMAS.choice,
  CONTEST_SCHEMAS.approval,
]);
export type Contest = Type.Static<typeof Contest>;

/** A flaw at each value that an earlier one equals. */
export function repeats(values: readonly string[], path: (index: number) => string): Flaw[] {
  const seen = new Set<string>();
  return values.flatMap((value, index) =>
    seen.size === seen.add(value).size
      ? [{ path: path(index), message: `repeats ${JSON.stringify(value)}` }]
      : [],
  );
}
