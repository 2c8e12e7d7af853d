import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '#crypto-lib';
import { BATTERIES, runName, type BatteryName, type Run } from './battery.ts';

export const GENERATORS = ['fortuna', 'aes-ofb', 'randu'] as const;
export type GeneratorName = (typeof GENERATORS)[number];

/** Everything that decides a study's p-values. */
export interface Study {
  readonly seed: string;
  readonly battery: BatteryName;
  readonly interleave: boolean;
  readonly datasets: Readonly<Record<GeneratorName, number>>;
}

export interface Job {
  readonly generator: GeneratorName;
  /** From 1. */
  readonly dataset: number;
  readonly run: Run;
}

/** A dataset's jobs stand together, so that few datasets are on the disk at once. */
export function jobsOf(study: Study): Job[] {
  return GENERATORS.flatMap((generator) =>
    range(study.datasets[generator]).flatMap((index) =>
      BATTERIES[study.battery].runs.map((run) => ({ generator, dataset: index + 1, run })),
    ),
  );
}

export const outputPath = (folder: string, { generator, dataset, run }: Job): string =>
  join(folder, 'raw', `${generator}-${dataset}`, `${runName(run)}.txt`);

export const jobsLeft = (folder: string, study: Study): Job[] =>
  jobsOf(study).filter((job) => !existsSync(outputPath(folder, job)));
