import { readFile } from 'node:fs/promises';
import { UserError } from '#election';
import { runName, type Kind } from '../battery.ts';
import { readRows, type Statistic } from '../rows.ts';
import { jobsOf, outputPath, type GeneratorName, type Study } from '../study.ts';

export interface Result extends Statistic {
  readonly generator: GeneratorName;
  readonly dataset: number;
  readonly kind: Kind;
  /** The same for the same statistic of every dataset, such as `rgb_bitdist-3` or `diehard_runs/2`. */
  readonly statistic: string;
}

/** From Dieharder's own output, of every run of the study. */
export async function readResults(folder: string, study: Study): Promise<Result[]> {
  const results: Result[] = [];
  for (const job of jobsOf(study)) {
    const { generator, dataset, run } = job;
    const path = outputPath(folder, job);
    const rows = readRows(run, await readFile(path, 'utf8'));
    if (typeof rows === 'string')
      throw new UserError(
        `${path} is damaged: ${rows}.`,
        'Delete it and run the command again. The seed makes that run come out as before.',
      );
    for (const [index, row] of rows.entries()) {
      const statistic = runName(run) + (run.rows > 1 ? `/${index + 1}` : '');
      results.push({ generator, dataset, kind: run.kind, statistic, ...row });
    }
  }
  return results;
}
