export { FortunaAccumulator } from './accumulator.ts';
export { collectEntropy } from './collectors.ts';
export { EntropyPool, REQUIRED_BITS } from './entropy-pool.ts';
export { ESTIMATED_BITS, type EntropySource } from './estimates.ts';
export { FortunaGenerator } from './generator.ts';
