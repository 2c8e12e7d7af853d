import type { Command } from 'commander';

export function addPrng(_program: Command): void {
  return;
}
