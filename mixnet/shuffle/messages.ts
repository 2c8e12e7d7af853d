import { at, type EncodedTree, type GroupElement } from '#crypto-lib';
import type { Parallel } from './parallel.ts';
import type { TreeReader } from './tree-reader.ts';
import { elementLeaf, encoded, exponentLeaf, node, type Columns } from './trees.ts';

/** The chain B, and the prover's commitments to its nonces. */
export interface Commitment {
  readonly B: readonly GroupElement[];
  readonly APrime: GroupElement;
  readonly BPrime: readonly GroupElement[];
  readonly CPrime: GroupElement;
  readonly DPrime: GroupElement;
  readonly FPrime: readonly [c1: GroupElement, c2: GroupElement];
}

/** The prover's responses to the challenge. */
export interface Reply {
  readonly kA: bigint;
  readonly kB: readonly bigint[];
  readonly kC: bigint;
  readonly kD: bigint;
  readonly kE: readonly bigint[];
  readonly kF: bigint;
}

export async function commitmentTree(parallel: Parallel, commitment: Commitment): Promise<EncodedTree> {
  const leaf = (element: GroupElement): EncodedTree => encoded(elementLeaf(parallel.group, element));
  return node([
    await parallel.encodeElements(commitment.B),
    leaf(commitment.APrime),
    await parallel.encodeElements(commitment.BPrime),
    leaf(commitment.CPrime),
    leaf(commitment.DPrime),
    node(commitment.FPrime.map(leaf)),
  ]);
}

export async function readCommitment(file: TreeReader, count: number): Promise<Commitment> {
  const part = file.node(file.tree, 'the commitment', 6);
  const FPrime = file.node(at(part, 5), "F'", 2);
  return {
    B: await file.elements(at(part, 0), 'B', count),
    APrime: await file.element(at(part, 1), "A'"),
    BPrime: await file.elements(at(part, 2), "B'", count),
    CPrime: await file.element(at(part, 3), "C'"),
    DPrime: await file.element(at(part, 4), "D'"),
    FPrime: [await file.element(at(FPrime, 0), "F'[0]"), await file.element(at(FPrime, 1), "F'[1]")],
  };
}

export async function replyTree(parallel: Parallel, reply: Reply): Promise<EncodedTree> {
  const leaf = (exponent: bigint): EncodedTree => encoded(exponentLeaf(parallel.group, exponent));
  return node([
    leaf(reply.kA),
    await parallel.encodeExponents(reply.kB),
    leaf(reply.kC),
    leaf(reply.kD),
    await parallel.encodeExponents(reply.kE),
    leaf(reply.kF),
  ]);
}

export async function readReply(file: TreeReader, count: number): Promise<Reply> {
  const part = file.node(file.tree, 'the reply', 6);
  return {
    kA: await file.exponent(at(part, 0), 'k_A'),
    kB: await file.exponents(at(part, 1), 'k_B', count),
    kC: await file.exponent(at(part, 2), 'k_C'),
    kD: await file.exponent(at(part, 3), 'k_D'),
    kE: await file.exponents(at(part, 4), 'k_E', count),
    kF: await file.exponent(at(part, 5), 'k_F'),
  };
}

/** Without a `count`, a list of any length but zero. */
export async function readCiphertexts(file: TreeReader, count?: number): Promise<Columns> {
  const columns = file.node(file.tree, 'the list of ciphertexts', 2);
  const c1 = await file.elements(at(columns, 0), 'c1', count);
  const bare = c1.indexOf(file.group.one);
  if (bare >= 0) throw file.error('element', `c1[${bare}] is 1, which hides nothing`);
  return [c1, await file.elements(at(columns, 1), 'c2', c1.length)];
}

export async function readKey(file: TreeReader): Promise<GroupElement> {
  const pair = file.node(file.tree, 'the key', 2);
  const generator = await file.element(at(pair, 0), 'g');
  const key = await file.element(at(pair, 1), 'y');
  if (generator !== file.group.g) throw file.error('public-key', "g is not the group's generator");
  if (key === file.group.one) throw file.error('public-key', 'y is 1, which hides nothing');
  return key;
}
