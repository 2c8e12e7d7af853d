import { at, type Group, type GroupElement } from '#crypto-lib';

/** The prover's secrets for one link: `B_i = g^b * B_(i-1)^e` and `B'_i = g^beta * B_(i-1)^epsilon`. */
export interface LinkSecrets {
  readonly b: bigint;
  readonly e: bigint;
  readonly beta: bigint;
  readonly epsilon: bigint;
}

/** A link written as `g^x * h_0^y`, from which a thread can start without the links before it. */
export interface ClosedForm {
  readonly x: bigint;
  readonly y: bigint;
}

export interface Link {
  readonly B: GroupElement;
  readonly BPrime: GroupElement;
}

/** The link before the first is h_0 itself. */
export const CHAIN_START: ClosedForm = { x: 0n, y: 1n };

/** The closed form of the last of these links, given that of the link before them. */
export function advance(group: Group, before: ClosedForm, secrets: readonly LinkSecrets[]): ClosedForm {
  return secrets.reduce(({ x, y }, { b, e }) => ({ x: (x * e + b) % group.q, y: (y * e) % group.q }), before);
}

export function chainPart(
  group: Group,
  { h0, before, secrets }: { h0: GroupElement; before: ClosedForm; secrets: readonly LinkSecrets[] },
): Link[] {
  // One table serves both.
  const masks = group.powers(group.g, [...secrets.map(({ b }) => b), ...secrets.map(({ beta }) => beta)]);
  let B = group.multiPower([group.g, h0], [before.x, before.y]);
  return secrets.map(({ e, epsilon }, index) => {
    // One call, so that the two powers can share their squarings.
    const powers = group.powers(B, [e, epsilon]);
    B = group.multiply(at(masks, index), at(powers, 0));
    return { B, BPrime: group.multiply(at(masks, secrets.length + index), at(powers, 1)) };
  });
}
