import {
  at,
  beginProof,
  encrypt,
  encryptMany,
  fromHex,
  makePad,
  multiPowerTask,
  toBase64,
  type GroupElement,
  type Pad,
  type Proof,
  type Statement,
} from '#crypto-lib';
import { signRsaPss } from '#crypto-lib/pki';
import { annexHash, annexStatement, ballotHash, ballotStatement, type Annex, type Ballot } from '#election';
import type { Holder } from './sign-in.ts';

/** All of a ballot's encryption that does not depend on the choices. */
export interface Pads {
  readonly vote: Pad;
  /** One for each code server. */
  readonly annexes: readonly Pad[];
  readonly codeKey: GroupElement;
}

export interface Composed {
  readonly ballot: Ballot;
  readonly annexes: Annex[];
}

/** One exponentiation to a task: small enough for the page's own thread, where there are no workers. */
export function power(
  { runner, group }: Holder,
  base: GroupElement,
  exponent: bigint,
): Promise<GroupElement> {
  return runner.run(multiPowerTask, group, { bases: [base], exponents: [exponent] });
}

/** Workers only exponentiate. Every nonce is drawn here, from the page's one generator. */
export async function proveInTasks(
  { runner, group, random }: Holder,
  statement: Statement,
  witnesses: readonly bigint[],
): Promise<Proof> {
  const open = beginProof(group, statement, witnesses, random);
  return open.finish(
    await Promise.all(open.commitments.map((product) => runner.run(multiPowerTask, group, product))),
  );
}

export async function makePads(holder: Holder): Promise<Pads> {
  const { group, parameters, layout, random } = holder;
  const pad = (keys: readonly GroupElement[]): Promise<Pad> =>
    makePad(group, keys, (base, exponent) => power(holder, base, exponent), random);
  const [codeKey, vote, annexes] = await Promise.all([
    power(holder, group.g, holder.secrets.codeSecret),
    pad([parameters.electionKey]),
    Promise.all(parameters.codeServers.map(({ codeKeys }) => pad(codeKeys.slice(0, layout.slots.length)))),
  ]);
  return { codeKey, vote, annexes };
}

export async function signBallot(
  { parameters, privateKey }: Holder,
  unsigned: Omit<Ballot, 'signature'>,
): Promise<Ballot> {
  return {
    ...unsigned,
    signature: toBase64(await signRsaPss(privateKey, fromHex(ballotHash(parameters.manifest, unsigned)))),
  };
}

/** Encrypts, proves and signs. Of all that is composed with one set of pads, only one may leave the device. */
export async function composeBallot(
  holder: Holder,
  pads: Pads,
  plaintext: GroupElement,
  partialCodes: readonly GroupElement[],
): Promise<Composed> {
  const { group, parameters } = holder;
  const { card, codeSecret: k } = holder.secrets;
  const r = pads.vote.randomness;
  const ciphertext = encrypt(group, pads.vote, plaintext);
  const composeAnnex = async (server: number): Promise<Annex> => {
    const pad = at(pads.annexes, server);
    const encrypted = encryptMany(group, pad, partialCodes);
    const statement = annexStatement(group, parameters, {
      card,
      codeKey: pads.codeKey,
      ciphertext,
      server,
      partialCodes: encrypted,
    });
    const proof = await proveInTasks(holder, statement, [k, r * k, pad.randomness]);
    return { d0: group.encode(encrypted.d0), d: encrypted.d.map((value) => group.encode(value)), proof };
  };
  const [proof, annexes] = await Promise.all([
    proveInTasks(holder, ballotStatement(group, parameters.manifest, card, ciphertext), [r]),
    Promise.all(pads.annexes.map((_, server) => composeAnnex(server))),
  ]);
  const unsigned = {
    card,
    c1: group.encode(ciphertext.c1),
    c2: group.encode(ciphertext.c2),
    proof,
    annexes: annexes.map(annexHash),
  };
  return { ballot: await signBallot(holder, unsigned), annexes };
}
