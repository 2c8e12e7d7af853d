export { readBlt, writeBlt, type Blt, type BltBallot } from './blt.ts';
