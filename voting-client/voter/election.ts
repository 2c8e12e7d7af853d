import { getGroup, type Group, type Runner } from '#crypto-lib';
import { fingerprintOf, readParameters, type Body, type Parameters } from '#election';
import { BALLOT_BOX, type Client } from '#voting-server/api';
import { demand, reply } from './stop.ts';

/** An election as the ballot box describes it. Only a keystore that opens shows it to be the card's. */
export interface Election {
  readonly box: Client;
  readonly runner: Runner;
  readonly group: Group;
  readonly fingerprint: string;
  readonly charter: Body<'charter'>;
  readonly parameters: Parameters;
}

export async function fetchElection(box: Client, runner: Runner): Promise<Election> {
  const foundation = await reply(box.call(BALLOT_BOX.election, undefined));
  const { charter } = foundation;
  const group = getGroup(charter.group);
  const parameters = await readParameters(group, foundation, runner);
  demand(parameters, 'bad-election');
  return { box, runner, group, fingerprint: fingerprintOf(charter), charter: charter.body, parameters };
}
