import type { Command } from 'commander';
import { addMirror } from './mirror.ts';

export function addAudit(program: Command): void {
  addMirror(program);
}
