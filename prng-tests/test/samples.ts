import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BATTERIES, runName } from '../battery.ts';

export const paperRun = (name) => BATTERIES.paper.runs.find((run) => runName(run) === name);

/** Dieharder's thresholds. */
export function assess(p) {
  const tail = Math.min(p, 1 - p);
  if (tail < 1e-6) return 'FAILED';
  return tail < 0.005 ? 'WEAK' : 'PASSED';
}

/** What Dieharder would print, given each round's p-values. */
export function outputOf({ kind, ntuple = 0, samples }, ...rounds) {
  const row = (p, round) =>
    `${kind.label.padStart(20)}|${String(ntuple).padStart(4)}|    100000|     ${samples + 100 * round}|${p.toFixed(8)}|  ${assess(p)}  `;
  return ['# dieharder', ...rounds.flatMap((values, round) => values.map((p) => row(p, round))), ''].join(
    '\n',
  );
}

/** For use in a `describe`. It gives paths in a folder that lasts as long as its tests. */
export function scratch() {
  let folder;
  before(async () => (folder = await mkdtemp(join(tmpdir(), 'urnwright-prng-'))));
  after(() => rm(folder, { recursive: true, force: true }));
  return (...names) => join(folder, ...names);
}

export async function collect(chunks) {
  const all = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}
