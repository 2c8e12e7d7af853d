import { join } from 'node:path';
import { systemRandom } from '#crypto-lib';
import { boxesHash } from '#election';
import { describeStanding, readStored, writeStored } from '#office';
import { Journal, Trustee, type Outcome } from '#trustee';
import { Client } from '#voting-server/api';
import type { Command } from 'commander';
import { lifetime } from '../lifetime.ts';
import { ballotBoxOption, fingerprintOption, hashArgument } from '../options.ts';
import { asParty, unlock, type PartyOptions } from '../party-folder.ts';
import { print, progressMeter } from '../terminal.ts';

interface TrusteeOptions extends PartyOptions {
  readonly fingerprint: string;
  readonly ballotBox: string;
  readonly boxes?: string;
}

function action(take: (trustee: Trustee) => Promise<Outcome>): (options: TrusteeOptions) => Promise<void> {
  return async (options) => {
    const path = join(options.dir, `journal-${options.fingerprint}.json`);
    const trustee = new Trustee({
      credentials: await unlock(options, 'trustee'),
      fingerprint: options.fingerprint,
      box: new Client(options.ballotBox),
      journal: { read: () => readStored(path, Journal), write: (journal) => writeStored(path, journal) },
      comparedBoxes: options.boxes,
      runner: await lifetime.runner(),
      random: systemRandom,
      progress: progressMeter(),
    });
    const { done, state, chain } = await take(trustee);
    print(`Election: ${state.charter.entry.body.terms.title}`);
    print(
      done.length > 0 ? `The record now holds your ${done.join(' and ')}.` : 'Nothing is due from you now.',
    );
    if (chain) print(`The hash of the boxes is ${boxesHash(state, chain.boxes)}.`);
    print(describeStanding(state));
  };
}

export function addTrustee(program: Command): void {
  const trustee = program.command('trustee').description('a trustee’s steps');
  const add = (name: string): Command =>
    asParty(trustee.command(name))
      .addOption(fingerprintOption().makeOptionMandatory())
      .addOption(ballotBoxOption());
  add('step')
    .description('check the record, and do whatever is due: deal, endorse, drill, shuffle or decrypt')
    .option(
      '--boxes <hash>',
      'if the journal is lost: the boxes’ hash, as the other trustees told it to you',
      hashArgument,
    )
    .action(action((own) => own.takeSteps()));
  add('drill')
    .description('prove once more that the saved key works')
    .action(action((own) => own.drillAgain()));
}
