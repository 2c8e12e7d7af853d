import { at } from '#crypto-lib';
import { namesakes } from '../contests/flaws.ts';
import { modelOf, type Contest } from '../contests/index.ts';
import { within, type Flaw } from '../schema.ts';
import { wordingFor } from './languages.ts';
import { describeLine } from './lines.ts';
import { localize } from './localize.ts';

function flawsIn(
  language: string,
  ballots: readonly (readonly string[])[],
  written: readonly Contest[],
): Flaw[] {
  const contests = written.map((contest) => localize(contest, language));
  const places = new Map(contests.map(({ id }, index) => [id, index]));
  const titles = ballots.flatMap((ids) => {
    const own = ids.flatMap((id) => places.get(id) ?? []);
    return namesakes(
      own.map((index) => at(contests, index).title),
      (place) => `/contests/${at(own, place)}/title`,
    );
  });
  const lines = contests.flatMap((contest, index) => {
    const model = modelOf(contest);
    const names = model.flaws();
    const alike = namesakes(
      model.lines().map(({ meaning }) => describeLine(wordingFor(language), contest, meaning)),
      () => '',
    ).map(({ path, message }) => ({
      path,
      message: `has a name that reads like another line of the card: it ${message}`,
    }));
    return within(`/contests/${index}`, names.length > 0 ? names : alike);
  });
  return [...titles, ...lines];
}

/**
 * A voter finds a code by its contest's title and its line's words, so a device could swap two that read alike
 * in any language. This depends on the wording, which may change, so it is no condition for a record.
 * `ballots` has the ids of each district's contests.
 */
export function lookAlikeFlaws(
  languages: readonly string[],
  ballots: readonly (readonly string[])[],
  contests: readonly Contest[],
): Flaw[] {
  const flaws = languages.flatMap((language) =>
    flawsIn(language, ballots, contests).map(({ path, message }) => ({
      path,
      message: languages.length > 1 ? `in "${language}" ${message}` : message,
    })),
  );
  return [...new Map(flaws.map((flaw) => [flaw.path, flaw])).values()];
}
