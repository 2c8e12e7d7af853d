// What the command line and the console's page both say. It runs in a browser too.
import type { PaperAnswer } from '../changes/paper-desk.ts';
import type { CardOutcome } from '../changes/revoke.ts';
import type { Status } from '../changes/voters.ts';
import type { MailRun } from '../documents/mail/run.ts';
import type { MailStatus } from '../documents/mail/recipients.ts';
import type { Voter } from '../roll/roll.ts';

export const STATUSES: Record<Status, string> = {
  confirmed: 'voted online',
  paper: 'voted on paper',
  sent: 'sent a ballot and has not confirmed it',
  unused: 'has not begun',
  revoked: 'card revoked, and not replaced',
};

export const OUTCOMES: Record<CardOutcome['outcome'], string> = {
  revoked: 'revoked',
  replaced: 'replaced',
  'voted-online': 'NOT changed: voted online, and that vote stands',
  'voted-on-paper': 'NOT changed: voted on paper, and that vote stands',
};

export const ANSWERS: Record<PaperAnswer['answer'], string> = {
  accept: 'ACCEPT',
  'voted-online': 'REFUSE: already voted online',
  'voted-on-paper': 'REFUSE: already voted on paper',
  replaced: 'REFUSE: this card was replaced; ask for the new one',
  unknown: 'REFUSE: no card of this election has this number',
  mistyped: 'TYPE AGAIN: this is not a card number',
};

export const named = ({ id, name }: Voter): string => (name ? `${name} (${id})` : id);

export const MAIL_STATES: Record<MailStatus['state'], string> = {
  sent: 'taken by the mail server',
  waiting: 'not sent yet',
  uncertain: 'cut short, and will be sent again',
  failed: 'refused',
  'no-address': 'no address',
  'not-needed': 'not needed any more',
};

export function describeMailRun({ sent, failed, waiting, withoutAddress, resumeAt }: MailRun): string {
  return [
    `Messages sent: ${sent}.`,
    waiting > 0 &&
      `Still to send: ${waiting}.${resumeAt ? ` The caps let the next one go at ${resumeAt}.` : ''}`,
    withoutAddress > 0 && `Voters without an address: ${withoutAddress}.`,
    ...failed.map(({ voter, reason }) => `NOT sent to ${named(voter)}: ${reason}`),
  ]
    .filter(Boolean)
    .join('\n');
}
