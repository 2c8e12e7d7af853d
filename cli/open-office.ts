import { systemRandom } from '#crypto-lib';
import { Office } from '#office';
import { lifetime } from './lifetime.ts';
import { unlock, type PartyOptions } from './party-folder.ts';
import { progressMeter } from './terminal.ts';

export async function openOffice(options: PartyOptions): Promise<Office> {
  const credentials = await unlock(options, 'officer');
  const runner = await lifetime.runner();
  return new Office({
    folder: options.dir,
    credentials,
    runner,
    random: systemRandom,
    now: Date.now,
    progress: progressMeter(),
  });
}
