import { at, type Group } from '#crypto-lib';
import * as Type from 'typebox';
import { layOut, MOST_OPTIONS, type BallotPaper } from './ballot/layout.ts';
import { Contest, modelOf } from './contests/index.ts';
import { namesakes, NO_WRITE_INS, repeats } from './contests/flaws.ts';
import { CONTEST_SCHEMAS } from './contests/schema.ts';
import {
  Closed,
  fromInstant,
  hasShape,
  Id,
  Instant,
  Name,
  shapeFlaws,
  Version,
  within,
  type Flaw,
} from './schema.ts';
import { describeLine, en } from './wording/index.ts';

export const MOST_DISTRICTS = 10_000;

const stated = { title: Name, contact: Name, timeZone: Name, opens: Instant, closes: Instant };
const defaulted = {
  /** How long after `closes` a ballot that was sent in time can still be confirmed. */
  graceMinutes: Type.Integer({ minimum: 0, maximum: 10_080 }),
  /** Whether the officer may close before the deadline, as at an assembly. */
  earlyClose: Type.Boolean(),
  /** A box with fewer ballots is never decrypted. */
  minimumBallots: Type.Integer({ minimum: 1, maximum: 1_000_000 }),
  ties: Type.Enum(['lot', 'open']),
  /** Whether there is voting on paper too. Only then can the officer add paper totals, and then must. */
  paperVotes: Type.Boolean(),
};
const DEFAULTS = {
  graceMinutes: 30,
  earlyClose: false,
  minimumBallots: 1,
  ties: 'lot',
  paperVotes: false,
} as const;

/** The rules of an election apart from its ballots. */
export const Terms = Closed({ ...stated, ...defaulted });
export type Terms = Type.Static<typeof Terms>;

/** How many votes each ballot of a district is worth. */
export const Weight = Type.Integer({ minimum: 1, maximum: 1_000_000 });

const District = Closed({
  id: Id,
  name: Name,
  weight: Type.Optional(Weight),
  contests: Type.Array(Id, { minItems: 1 }),
});
export type District = Type.Static<typeof District>;

const frame = {
  $schema: Type.Optional(Type.String()),
  version: Version,
  ...stated,
  ...Type.Partial(Closed(defaulted)).properties,
  districts: Type.Optional(Type.Array(District, { minItems: 1, maxItems: MOST_DISTRICTS })),
};

/** The JSON Schema of the file that an official writes. */
export const DEFINITION_SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  title: 'Urnwright election definition, version 1',
  ...Closed({ ...frame, contests: Type.Array(Contest, { minItems: 1 }) }),
};

/** The same without the contests' fields. Each contest is then checked by its own type, for plainer messages. */
const Draft = Closed({
  ...frame,
  contests: Type.Array(Type.Object({ type: Type.Enum(Object.keys(CONTEST_SCHEMAS) as Contest['type'][]) }), {
    minItems: 1,
  }),
});

export interface Definition {
  readonly terms: Terms;
  readonly districts: readonly {
    readonly name: string;
    readonly weight: number;
    readonly paper: BallotPaper;
  }[];
}

export function termsFlaws(terms: Terms): Flaw[] {
  const unreal = (['opens', 'closes'] as const).filter((field) => Number.isNaN(fromInstant(terms[field])));
  if (unreal.length > 0)
    return unreal.map((field) => ({ path: `/${field}`, message: 'is not a day and time that exists' }));
  return fromInstant(terms.opens) < fromInstant(terms.closes)
    ? []
    : [{ path: '/closes', message: 'must be later than /opens' }];
}

/** Fields that other systems have are refused by name, and not as unknown ones. */
function explained({ path, message }: Flaw): Flaw {
  const field = message.startsWith('is not a known field') ? (path.split('/').at(-1) ?? '') : '';
  if (/write.?in/i.test(field)) return { path, message: `cannot be had: ${NO_WRITE_INS}` };
  return /equal.?rank/i.test(field)
    ? { path, message: 'cannot be had: an encrypted ballot has no equal ranks, so remove this field' }
    : { path, message };
}

export function contestFlaws(contests: readonly Contest[]): Flaw[] {
  return [
    // Exports name files by them, and some file systems ignore case.
    ...repeats(
      contests.map(({ id }) => id.toLowerCase()),
      (index) => `/contests/${index}/id`,
    ),
    ...contests.flatMap((contest, index) => within(`/contests/${index}`, modelOf(contest).flaws())),
  ];
}

function zoneFlaws(timeZone: string): Flaw[] {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return [];
  } catch {
    return [{ path: '/timeZone', message: 'must be the name of a time zone, such as Europe/Zurich' }];
  }
}

function districtFlaws(districts: readonly District[], contests: readonly Contest[]): Flaw[] {
  const defined = new Set(contests.map(({ id }) => id));
  const used = new Set(districts.flatMap((district) => district.contests));
  return [
    // A roll may name a district in any case.
    ...repeats(
      districts.map(({ id }) => id.toLowerCase()),
      (index) => `/districts/${index}/id`,
    ),
    ...districts.flatMap((district, index) => {
      const path = (place: number): string => `/districts/${index}/contests/${place}`;
      const unknown = district.contests.flatMap((id, place) =>
        defined.has(id) ? [] : [{ path: path(place), message: 'is not the id of a contest' }],
      );
      return [...repeats(district.contests, path), ...unknown];
    }),
    ...contests.flatMap(({ id }, index) =>
      used.has(id) ? [] : within(`/contests/${index}`, [{ path: '', message: 'is on no district’s ballot' }]),
    ),
  ];
}

/**
 * A voter finds a code by its contest's title and its line's words, so a device could swap two that read alike.
 * This depends on the wording, which may change, so it is no condition for a record.
 */
function lookAlikeFlaws(districts: readonly District[], contests: readonly Contest[]): Flaw[] {
  const places = new Map(contests.map(({ id }, index) => [id, index]));
  const titles = districts.flatMap((district) => {
    const own = district.contests.flatMap((id) => places.get(id) ?? []);
    return namesakes(
      own.map((index) => at(contests, index).title),
      (place) => `/contests/${at(own, place)}/title`,
    );
  });
  const lines = contests.flatMap((contest, index) =>
    namesakes(
      modelOf(contest)
        .lines()
        .map(({ meaning }) => describeLine(en, contest, meaning)),
      () => `/contests/${index}`,
    ).map(({ path, message }) => ({
      path,
      message: `has a name that reads like another line of the card: it ${message}`,
    })),
  );
  return [...new Map([...titles, ...lines].map((flaw) => [flaw.path, flaw])).values()];
}

/** The definition with its defaults filled in, or all that is wrong with it. */
export function checkDefinition(group: Group, draft: unknown): Definition | Flaw[] {
  if (!hasShape(Draft, draft)) return shapeFlaws(Draft, draft).map(explained);
  const { $schema, version, contests, districts: written, ...given } = draft;
  if (!hasShape(Type.Array(Contest), contests)) {
    return contests.flatMap((contest, index) =>
      within(`/contests/${index}`, shapeFlaws(CONTEST_SCHEMAS[contest.type], contest).map(explained)),
    );
  }
  const terms: Terms = { ...DEFAULTS, ...given };
  const ids = contests.map(({ id }) => id);
  const districts: District[] = written ?? [{ id: 'all', name: 'All voters', contests: [...new Set(ids)] }];
  const flaws = [
    ...termsFlaws(terms),
    ...zoneFlaws(terms.timeZone),
    ...contestFlaws(contests),
    ...districtFlaws(districts, contests),
  ];
  if (flaws.length > 0) return flaws;
  const papers = districts.map(({ id, name, weight = 1, contests: own }) => ({
    name,
    weight,
    paper: {
      version,
      group: group.name,
      district: id,
      contests: own.map((contest): Contest => at(contests, ids.indexOf(contest))),
    },
  }));
  const oversized = papers.flatMap(({ paper }, index) =>
    layOut(group, paper)
      ? []
      : [
          {
            path: written ? `/districts/${index}` : '/contests',
            message: `makes a ballot with over ${MOST_OPTIONS} options, or with too many selections for the group ${group.name}: allow fewer marks or ranks, or split the election`,
          },
        ],
  );
  const last = oversized.length > 0 ? oversized : lookAlikeFlaws(districts, contests);
  return last.length > 0 ? last : { terms, districts: papers };
}

/** The three moments of an election, in milliseconds since 1970. */
export function schedule(terms: Terms): { opens: number; castingCloses: number; confirmationCloses: number } {
  const castingCloses = fromInstant(terms.closes);
  return {
    opens: fromInstant(terms.opens),
    castingCloses,
    confirmationCloses: castingCloses + terms.graceMinutes * 60_000,
  };
}

export function mayClose(terms: Terms, now: number): boolean {
  return terms.earlyClose || now >= schedule(terms).confirmationCloses;
}
