import { at, range, systemRandom } from '#crypto-lib';
import sjcl from 'sjcl';
import { fortuna, REQUEST_BYTES } from './streams.ts';

const BYTES_PER_TURN = 2 ** 22;
const ROUNDS = 21;

/** A short exponent, what the datasets ask for, and the most that Fortuna gives under one key. */
const REQUEST_SIZES = [32, REQUEST_BYTES, 2 ** 20];

export interface Throughput {
  readonly requestBytes: number;
  /** Millions of bytes to a second of CPU time. */
  readonly fortuna: number;
  readonly bare: number;
  readonly ratio: number;
}

/** `work` says how many bytes it made. CPU time, unlike the clock's, leaves out other programs. */
function speedOf(work: () => number): number {
  const before = process.cpuUsage();
  const bytes = work();
  const { user, system } = process.cpuUsage(before);
  return bytes / (user + system);
}

/** AES-256 of a counter under one key. It keeps only a sum of the output, so that none of the work can be skipped. */
function bareLoop(): () => number {
  const cipher = new sjcl.cipher.aes([...new Int32Array(systemRandom.bytes(32).buffer)]);
  const counter = [0, 0, 0, 0];
  return () => {
    let sum = 0;
    for (let block = 0; block < BYTES_PER_TURN / 16; block++) {
      counter[3] = block;
      const [a, b, c, d] = cipher.encrypt(counter) as [number, number, number, number];
      sum ^= a ^ b ^ c ^ d;
    }
    counter[0] = sum & 0xffff;
    return BYTES_PER_TURN;
  };
}

const median = (values: readonly number[]): number =>
  at(
    values.toSorted((a, b) => a - b),
    values.length >> 1,
  );

/** The booth's generator against the bare loop. They take turns, so that both meet the same machine. */
export function measureThroughput(): Throughput[] {
  const [bare, random] = [bareLoop(), fortuna(systemRandom.bytes(32))];
  return REQUEST_SIZES.map((requestBytes) => {
    const requests = Math.min(Math.floor(BYTES_PER_TURN / requestBytes), 4096);
    const draw = (): number => {
      for (let request = 0; request < requests; request++) random.bytes(requestBytes);
      return requests * requestBytes;
    };
    const rounds = range(ROUNDS).map(() => ({ bare: speedOf(bare), fortuna: speedOf(draw) }));
    return {
      requestBytes,
      fortuna: median(rounds.map((round) => round.fortuna)),
      bare: median(rounds.map((round) => round.bare)),
      ratio: median(rounds.map((round) => round.fortuna / round.bare)),
    };
  });
}
