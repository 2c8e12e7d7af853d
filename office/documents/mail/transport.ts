import { UserError } from '#election';
import { readEmail } from '../../roll/fields.ts';
import type { MailSettings } from './settings.ts';

export interface Message {
  readonly language: string;
  readonly subject: string;
  readonly text: string;
  readonly html: string;
}

export interface Transport {
  /** Gives the reason if the server refuses this one message, and throws if it can take none. */
  send(to: { name: string; address: string }, message: Message): Promise<string | undefined>;
  close(): void;
}

interface SmtpError extends Error {
  readonly code?: string;
  readonly command?: string;
  readonly response?: string;
  readonly responseCode?: number;
}

const CLOSING = 421;

/** A reply to a message or a login may quote it, so only its status is kept. */
function replyOf({ command, response = '', responseCode }: SmtpError): string {
  const harmless = command === 'RCPT TO' || command === 'MAIL FROM';
  return harmless ? response.replace(/\s+/g, ' ').slice(0, 300) : `status ${responseCode ?? 'unknown'}`;
}

function failure({ host, port }: MailSettings, error: SmtpError): UserError {
  const explain = (cause: string, next: string): UserError =>
    new UserError(`The mail server ${host}, port ${port}, ${cause}.`, `${next} Nobody will be skipped.`);
  if (error.code === 'EAUTH' || error.responseCode === 530)
    return explain(
      'refuses the login',
      'Check the user and the password; some providers want an app password.',
    );
  if (error.code === 'ETLS' || /certificate|SSL|TLS/.test(error.message)) {
    return explain(
      /certificate/.test(error.message) ? 'has a certificate that is not trusted' : 'does not encrypt as set',
      'Check its name, and the security: port 465 takes tls, and port 587 starttls.',
    );
  }
  if (error.responseCode)
    return explain(
      `takes no mail now (${replyOf(error)})`,
      'Check the sender and your provider’s limits, then try again.',
    );
  return explain('does not answer', 'Check its name, its port and the network, then try again.');
}

/** One connection, which is tried before any message is. */
export async function connect(settings: MailSettings): Promise<Transport> {
  const { host, port, security, user, password, from } = settings;
  const { createTransport } = await import('nodemailer');
  const smtp = createTransport({
    host,
    port,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    ...(user && { auth: { user, pass: password } }),
    pool: true,
    maxConnections: 1,
    connectionTimeout: 30_000,
    socketTimeout: 120_000,
    disableFileAccess: true,
    disableUrlAccess: true,
  });
  await smtp.verify().catch((error: unknown) => {
    smtp.close();
    throw failure(settings, error as SmtpError);
  });
  const name = /^"?(.*?)"?\s*</.exec(from.trim())?.[1] ?? '';
  const sender = { name, address: readEmail(from) ?? from };
  return {
    async send(to, { language, ...contents }) {
      // An automatic reply would quote the card to whoever reads the sender's mail.
      const headers = {
        'Content-Language': language,
        'Auto-Submitted': 'auto-generated',
        'X-Auto-Response-Suppress': 'OOF, AutoReply',
      };
      try {
        await smtp.sendMail({ from: sender, to, headers, ...contents });
        return undefined;
      } catch (thrown) {
        const error = thrown as SmtpError;
        if (error.code === 'EENVELOPE' && error.command === 'API')
          return 'Mail cannot be sent to this address.';
        const own = error.command === 'RCPT TO' || error.command === 'DATA';
        if (!own || !error.responseCode || error.responseCode === CLOSING) throw failure(settings, error);
        return `The mail server refused the ${error.command === 'DATA' ? 'message' : 'address'}: ${replyOf(error)}`;
      }
    },
    close: () => smtp.close(),
  };
}
