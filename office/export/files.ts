import { contestsOf, openBallots, type RecordState, type Result, type Revealed } from '#election';
import { ballotsBlt, ballotsCsv, castIn } from './ballots.ts';
import { resultsCsv, stagesCsv } from './results.ts';

/** For statisticians, by file name: a recomputed result, and the decrypted ballots. */
export function exportFiles(state: RecordState, result: Result, revealed: Revealed): Map<string, string> {
  const contests = contestsOf(state).filter(({ id }) => !state.inForce.annulled.has(id));
  const ballots = openBallots(state, revealed);
  const whole = {
    ...result,
    fingerprint: state.fingerprint,
    title: state.charter.entry.body.terms.title,
    contests,
  };
  const files: [string, string | undefined][] = [
    ['results.json', `${JSON.stringify(whole, undefined, 2)}\n`],
    ['results.csv', resultsCsv(contests, result.results)],
    ['stages.csv', stagesCsv(contests, result.results)],
    ...contests.flatMap((contest): typeof files => {
      const cast = castIn(state, ballots, contest);
      return [
        [`ballots-${contest.id}.csv`, ballotsCsv(contest, cast)],
        [`ballots-${contest.id}.blt`, ballotsBlt(state, contest, cast)],
      ];
    }),
  ];
  return new Map(files.flatMap(([name, text]) => (text === undefined ? [] : [[name, text]])));
}
