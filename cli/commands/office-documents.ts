import { UserError } from '#election';
import { cardsPage } from '#office';
import { writeWhole } from '#verifier/folder';
import type { Command } from 'commander';
import { openOffice } from '../open-office.ts';
import { asParty, type PartyOptions } from '../party-folder.ts';
import { print, say } from '../terminal.ts';

async function printCards(options: PartyOptions & { out: string }): Promise<void> {
  const { letterhead, cards: printed } = await (await openOffice(options)).printedCards();
  await writeWhole(options.out, cardsPage(letterhead, printed), { secret: true, fresh: true }).catch(
    (error: unknown) => {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      throw new UserError(
        `${options.out} exists already, and was left as it is.`,
        'Give another name with --out.',
      );
    },
  );
  print(options.out);
  say(
    `It holds ${printed.length} cards, and whoever reads it can vote with them. Print it from a browser, then delete it.`,
  );
}

export function addOfficeDocuments(office: Command): void {
  asParty(office.command('print'))
    .description('write the cards as one page to print')
    .requiredOption('--out <file>', 'the HTML file to write')
    .action(printCards);
}
