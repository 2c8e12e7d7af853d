import { readDefinition, type Office } from '#office';
import {
  correctAddress,
  mailCards,
  mailStatuses,
  remind,
  SAME_DEVICE,
  saveMailSettings,
  SECURITIES,
  sendTestMail,
  type MailRun,
  type MailSettings,
} from '#office/documents';
import { describeMailRun, MAIL_STATES, named } from '#office/words';
import { Option, type Command } from 'commander';
import { lifetime } from '../lifetime.ts';
import { openOffice } from '../open-office.ts';
import { jsonOption, wholeNumber } from '../options.ts';
import { askOrRead, asParty, type PartyOptions } from '../party-folder.ts';
import { print, printJson, say, table } from '../terminal.ts';

const MOST_MESSAGES = 10_000_000;

async function setUp({ dir, passphraseFile, ...settings }: PartyOptions & MailSettings): Promise<void> {
  const office = await openOffice({ dir, passphraseFile });
  const password =
    settings.user && (await askOrRead(`Mail password of ${settings.user}: `)).replace(/\r?\n$/, '');
  await saveMailSettings(office, { ...settings, password });
  say(`${SAME_DEVICE}\nNext: run \`urnwright office mail test\`.`);
}

/** Ctrl-C lets the message that is under way finish. */
function mailing(
  send: (
    office: Office,
    options: { voterIds?: string[]; again?: boolean; signal: AbortSignal },
  ) => Promise<MailRun>,
): (ids: string[], options: PartyOptions & { again?: boolean }) => Promise<void> {
  return async (ids, options) => {
    const [office, stopping] = [await openOffice(options), new AbortController()];
    const running = send(office, {
      voterIds: ids.length > 0 ? ids : undefined,
      again: options.again,
      signal: stopping.signal,
    });
    lifetime.keep({ stop: () => (stopping.abort(), running.catch(() => undefined)) });
    const run = await running;
    print(describeMailRun(run));
    if (run.waiting + run.failed.length === 0) return;
    say('Run the command again for those who are left. Nobody gets a message twice by that.');
    process.exitCode = 1;
  };
}

async function status(options: PartyOptions & { json?: boolean }): Promise<void> {
  const all = await mailStatuses(await openOffice(options));
  if (options.json) printJson({ voters: all });
  else
    print(
      table(
        all.map(({ voter, email, state, time = '', reason = '' }) => [
          named(voter),
          email,
          MAIL_STATES[state],
          time,
          reason,
        ]),
      ),
    );
}

export function addMail(office: Command): void {
  const mail = office.command('mail').description('send cards and reminders by e-mail');
  const add = (name: string, description: string): Command =>
    asParty(mail.command(name)).description(description);
  add('setup', 'name the mail server; its password is typed, or comes on standard input')
    .requiredOption('--host <name>', 'the SMTP server')
    .option('--port <number>', 'its port', wholeNumber(1, 65_535), 587)
    .addOption(new Option('--security <kind>', 'port 465 takes tls').choices(SECURITIES).default('starttls'))
    .option('--user <name>', 'the login, if it needs one')
    .requiredOption('--from <address>', 'the sender')
    .option('--per-hour <number>', 'the most messages in any hour', wholeNumber(1, MOST_MESSAGES))
    .option('--per-day <number>', 'the most messages in any 24 hours', wholeNumber(1, MOST_MESSAGES))
    .action(setUp);
  add('test', 'send a message without a card')
    .argument('<address>')
    .option('--definition <file>', 'the election’s definition, before there is a charter')
    .action(async (to: string, options: PartyOptions & { definition?: string }) => {
      const own = await openOffice(options);
      await sendTestMail(
        own,
        to,
        options.definition ? await readDefinition(options.definition, own.group) : undefined,
      );
      say('The mail server took it. See that it arrives, and not as spam.');
    });
  add('cards', 'send each card that has not gone yet')
    .argument('[ids...]', 'only to these voters')
    .option('--again', 'send these voters’ cards once more')
    .action(mailing(mailCards));
  add('remind', 'remind those who have not finished')
    .argument('[ids...]', 'only these voters')
    .action(mailing(remind));
  add('status', 'what became of each voter’s card').addOption(jsonOption()).action(status);
  add('address', 'correct a voter’s address')
    .argument('<id>')
    .argument('<address>')
    .action(async (id: string, address: string, options: PartyOptions) => {
      const { warning } = await correctAddress(await openOffice(options), id, address);
      say(warning ?? 'Corrected. `urnwright office mail cards` sends the card there.');
    });
}
