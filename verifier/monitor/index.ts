export { Baseline, baselineOf, boothInRecord, type NamedBooth } from './baseline.ts';
export { inspectBooth, randomPause, type Finding } from './inspect.ts';
