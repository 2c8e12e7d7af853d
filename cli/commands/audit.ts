import type { Command } from 'commander';
import { addMirror } from './mirror.ts';
import { addMonitor } from './monitor.ts';
import { addOpenings, addRollAudit } from './roll-audit.ts';

/** Two of these go under `office` and `roll`, which must be there already. */
export function addAudit(program: Command): void {
  const under = (name: string): Command =>
    program.commands.find((command) => command.name() === name) as Command;
  addMirror(program);
  addMonitor(program);
  addOpenings(under('office'));
  addRollAudit(under('roll'));
}
