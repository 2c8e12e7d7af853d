import { Closed, describeFlaw, hasShape, Name, Pattern, shapeFlaws, UserError } from '#election';
import * as Type from 'typebox';
import type { Office } from '../../office.ts';
import { readEmail } from '../../roll/fields.ts';

/** TLS from the first byte, TLS after STARTTLS, or none. */
export const SECURITIES = ['tls', 'starttls', 'none'] as const;

const Cap = Type.Optional(Type.Integer({ minimum: 1, maximum: 10_000_000 }));
const MailSettings = Closed({
  host: Pattern('^([\\w.-]+|[0-9a-fA-F:]+)$', 'a server’s name alone, such as smtp.example.org'),
  port: Type.Integer({ minimum: 1, maximum: 65_535 }),
  security: Type.Enum([...SECURITIES]),
  user: Type.Optional(Name),
  password: Type.Optional(Type.String()),
  /** An address, or a name with the address in angle brackets. */
  from: Name,
  perHour: Cap,
  perDay: Cap,
});
export type MailSettings = Type.Static<typeof MailSettings>;

export interface SavedSettings extends MailSettings {
  /** The latest test message under these settings. */
  readonly tested?: { readonly time: string; readonly to: string };
}

/** Outside `mail/`, which is erased with the voters' names. */
const NAME = 'smtp';

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(host);

const readSaved = async ({ vault }: Office): Promise<SavedSettings | undefined> =>
  (await vault.read(NAME)) as SavedSettings | undefined;

/** Without a password, the saved one is kept, but only for the same server and user. */
export async function saveMailSettings(office: Office, given: MailSettings): Promise<void> {
  const settings: unknown = Object.fromEntries(
    Object.entries<unknown>(given).filter(([, value]) => value !== undefined && value !== ''),
  );
  const refuse = (cause: string, next: string): never => {
    throw new UserError(`The mail settings were not saved: ${cause}.`, next);
  };
  if (!hasShape(MailSettings, settings)) {
    const flaws = shapeFlaws(MailSettings, settings).map((flaw) => describeFlaw(flaw).slice(1));
    return refuse(flaws.join('; '), 'Your mail provider’s help pages name them.');
  }
  const { host, port, security, user, from } = settings;
  if (!readEmail(from)) refuse('the sender is not one address', 'Write it like: Club <vote@example.org>');
  if (security === 'none' && !isLoopback(host))
    refuse('cards would cross the network unencrypted', 'Choose tls or starttls.');
  const before = await readSaved(office);
  const same = before?.host === host && before.user === user;
  const password = user && (settings.password ?? (same ? before.password : undefined));
  if (user && !password) refuse('the user has no password', 'Give the password, or no user.');
  const unchanged =
    same &&
    [before.port, before.security, before.from, before.password].join() ===
      [port, security, from, password].join();
  await office.vault.write(NAME, { ...settings, password, tested: unchanged ? before.tested : undefined });
}

/** For showing, so without the password. */
export async function mailSettings(office: Office): Promise<Omit<SavedSettings, 'password'> | undefined> {
  const saved = await readSaved(office);
  if (!saved) return undefined;
  const { password, ...shown } = saved;
  return shown;
}

export async function requireSettings(office: Office): Promise<SavedSettings> {
  const saved = await readSaved(office);
  if (saved) return saved;
  throw new UserError('This office has no mail server yet.', 'Name one with `urnwright office mail setup`.');
}

export function noteTest(
  office: Office,
  settings: SavedSettings,
  tested: SavedSettings['tested'],
): Promise<void> {
  return office.vault.write(NAME, { ...settings, tested });
}
