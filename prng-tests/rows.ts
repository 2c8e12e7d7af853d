import { at, range } from '#crypto-lib';
import type { Run } from './battery.ts';

export type Assessment = 'PASSED' | 'WEAK' | 'FAILED';

interface Row {
  readonly ntuple: number;
  readonly samples: number;
  readonly p: number;
  readonly assessment: Assessment;
}

/** One statistic of a run: as it first came out, and after Dieharder had added trials to resolve weak ones. */
export interface Statistic {
  readonly first: Row;
  readonly resolved: Row;
}

const ROW = /^ *(\w+)\| *(\d+)\| *\d+\| *(\d+)\|(0\.\d{8}|1\.0{8})\| *(PASSED|WEAK|FAILED) *$/;

/** Reads what a run printed, or says why that is not the whole of a run. */
export function readRows(run: Run, output: string): Statistic[] | string {
  const rows: Row[] = [];
  for (const line of output.split('\n').slice(1)) {
    if (line.trim() === '') continue;
    const [, label, ntuple, samples, p, assessment] = ROW.exec(line) ?? [];
    if (label !== run.kind.label) return `it says "${line.trim().slice(0, 100)}"`;
    rows.push({
      ntuple: Number(ntuple),
      samples: Number(samples),
      p: Number(p),
      assessment: assessment as Assessment,
    });
  }
  if (rows.length === 0 || rows.length % run.rows !== 0)
    return `it has ${rows.length} rows, where each round has ${run.rows}`;
  const first = at(rows, 0);
  if (first.samples !== run.samples || first.ntuple !== (run.ntuple ?? first.ntuple))
    return 'it is of a run with other settings';
  const last = rows.slice(-run.rows);
  const has = (wanted: Assessment): boolean => last.some(({ assessment }) => assessment === wanted);
  if (!run.kind.doubt && has('WEAK') && !has('FAILED')) return 'it ends before a weak result is resolved';
  return range(run.rows).map((index) => ({ first: at(rows, index), resolved: at(last, index) }));
}
