import { Mirror } from '#verifier/mirror';
import type { Command } from 'commander';
import { withAlarm } from '../alarm.ts';
import { lifetime } from '../lifetime.ts';
import { addressArgument, fingerprintOption, jsonOption } from '../options.ts';
import { progressMeter } from '../terminal.ts';
import { intervalOption, watch, type Sighting, type WatchOptions } from '../watch.ts';

async function mirror(
  address: string,
  folder: string,
  options: WatchOptions & { fingerprint?: string },
): Promise<void> {
  const own = lifetime.keep(await Mirror.open(address, folder, { ...options, progress: progressMeter() }));
  const look = async (): Promise<Sighting> => {
    const round = await own.catchUp();
    const ok = round.outcome === 'current';
    const proof = round.evidence
      ? `\nThe copy is left as it was. Anyone can check the evidence with:\n  urnwright record compare ${round.evidence.map((path) => `"${path}"`).join(' ')}`
      : '';
    return { ok, text: round.detail + proof, facts: { ok, ...round }, final: round.outcome === 'forked' };
  };
  await watch(address, look, () => options.interval, options);
}

export function addMirror(program: Command): void {
  withAlarm(
    program
      .command('mirror')
      .description('keep a copy of a live record, and raise an alarm if its log is rewritten')
      .argument('<address>', 'the election’s address', addressArgument)
      .argument('<folder>', 'a new folder, or the copy to go on with')
      .addOption(fingerprintOption())
      .option('--once', 'catch up and end')
      .addOption(intervalOption('the time between looks', 10))
      .addOption(jsonOption()),
  ).action(mirror);
}
