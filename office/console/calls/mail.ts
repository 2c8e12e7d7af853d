import { fromInstant } from '#election';
import * as Type from 'typebox';
import {
  correctAddress,
  mailCards,
  mailSettings,
  mailStatuses,
  remind,
  SAME_DEVICE,
  saveMailSettings,
  sendTestMail,
  type MailRun,
  type MailSettings,
} from '../../documents/index.ts';
import { call, Text, Texts } from '../call.ts';
import { definitionOf } from '../plan.ts';
import type { Session } from '../session.ts';

const MOST_SHOWN = 100;
const [CARDS, REMINDERS] = ['Mailing cards', 'Mailing reminders'];

/** A run that meets a cap goes on by itself when the cap allows, for as long as the console runs. */
async function untilDone(
  session: Session,
  label: string,
  send: (signal?: AbortSignal) => Promise<MailRun>,
  signal?: AbortSignal,
  resume = send,
): Promise<MailRun> {
  const run = await send(signal);
  const { jobs, host } = session;
  if (!run.resumeAt || signal?.aborted) return run;
  jobs.later(fromInstant(run.resumeAt) - host.now(), () =>
    jobs.start(label, true, (next) => session.answer(() => untilDone(session, label, resume, next))),
  );
  return run;
}

export const MAIL_CALLS = {
  mailSettings: call({}, {}, async ({ office }) => ({
    settings: await mailSettings(office),
    caution: SAME_DEVICE,
  })),

  /** The office checks them, and says what is wrong. */
  saveMailSettings: call({}, { settings: Type.Object({}) }, ({ office }, { settings }) =>
    saveMailSettings(office, settings as MailSettings),
  ),

  sendTestMail: call({}, { to: Text }, async (session, { to }) => {
    const { chartered } = await session.office.status();
    await sendTestMail(session.office, to, chartered ? undefined : await definitionOf(session));
  }),

  mailStatuses: call({}, {}, async ({ office }) => {
    const all = await mailStatuses(office);
    const counts: Partial<Record<(typeof all)[number]['state'], number>> = {};
    for (const { state } of all) counts[state] = (counts[state] ?? 0) + 1;
    return {
      counts,
      troubled: all.filter(({ state }) => state === 'failed' || state === 'uncertain').slice(0, MOST_SHOWN),
    };
  }),

  mailStatus: call({}, { id: Text }, async ({ office }, { id }) => ({
    status: (await mailStatuses(office)).find(({ voter }) => voter.id === id),
  })),

  mailCards: call(
    { job: CARDS, stoppable: true },
    { voterIds: Type.Optional(Texts), again: Type.Boolean() },
    (session, { voterIds, again }, signal) =>
      untilDone(
        session,
        CARDS,
        (own) => mailCards(session.office, { voterIds, again, signal: own }),
        signal,
        (own) => mailCards(session.office, { voterIds, signal: own }),
      ),
  ),

  remind: call({ job: REMINDERS, stoppable: true }, {}, (session, _, signal) =>
    untilDone(session, REMINDERS, (own) => remind(session.office, { signal: own }), signal),
  ),

  correctAddress: call({}, { id: Text, email: Text }, ({ office }, { id, email }) =>
    correctAddress(office, id, email),
  ),
};
