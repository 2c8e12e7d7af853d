import {
  at,
  decodeByteTree,
  MalformedError,
  type ByteTree,
  type Group,
  type GroupElement,
} from '#crypto-lib';
import { BadFileError, type ShuffleCheck } from './checks.ts';
import type { Parallel } from './parallel.ts';
import { elementWidth, exponentWidth } from './trees.ts';

/** Names the value at an index in a message. */
type Namer = (index: number) => string;

/**
 * Reads checked values out of one file's byte tree, or throws a `BadFileError` that gives the place.
 * Each value has one encoding, so a file that was read in full can be hashed as it stands.
 */
export class TreeReader {
  readonly group: Group;
  readonly tree: ByteTree;
  readonly #parallel: Parallel;
  readonly #path: string;

  constructor(parallel: Parallel, path: string, bytes: Uint8Array) {
    this.group = parallel.group;
    this.#parallel = parallel;
    this.#path = path;
    try {
      this.tree = decodeByteTree(bytes);
    } catch (error) {
      throw error instanceof MalformedError ? this.error('layout', error.message) : error;
    }
  }

  error(check: ShuffleCheck, cause: string): BadFileError {
    return new BadFileError(check, this.#path, cause);
  }

  /** Without a `count`, any number of children but zero. */
  node(tree: ByteTree, name: string, count?: number): readonly ByteTree[] {
    if (tree instanceof Uint8Array) throw this.error('layout', `${name} is a leaf, not a node`);
    if (tree.length === 0) throw this.error('layout', `${name} is empty`);
    if (count !== undefined && tree.length !== count) {
      throw this.error('layout', `${name} has length ${tree.length}, not ${count}`);
    }
    return tree;
  }

  async element(tree: ByteTree, name: string): Promise<GroupElement> {
    return at(await this.#elements([tree], () => name), 0);
  }

  elements(tree: ByteTree, name: string, count?: number): Promise<GroupElement[]> {
    return this.#elements(this.node(tree, name, count), (index) => `${name}[${index}]`);
  }

  async exponent(tree: ByteTree, name: string): Promise<bigint> {
    return at(await this.#exponents([tree], () => name), 0);
  }

  exponents(tree: ByteTree, name: string, count: number): Promise<bigint[]> {
    return this.#exponents(this.node(tree, name, count), (index) => `${name}[${index}]`);
  }

  async #elements(trees: readonly ByteTree[], name: Namer): Promise<GroupElement[]> {
    const values = await this.#parallel.decodeElements(this.#leaves(trees, elementWidth(this.group), name));
    return values.map((value, index) => {
      if (value === undefined) throw this.error('element', `${name(index)} is not an element of the group`);
      return value;
    });
  }

  async #exponents(trees: readonly ByteTree[], name: Namer): Promise<bigint[]> {
    const values = await this.#parallel.decodeExponents(this.#leaves(trees, exponentWidth(this.group), name));
    return values.map((value, index) => {
      if (value === undefined) throw this.error('exponent', `${name(index)} is not below the group's order`);
      return value;
    });
  }

  #leaves(trees: readonly ByteTree[], width: number, name: Namer): Uint8Array[] {
    return trees.map((tree, index) => {
      if (tree instanceof Uint8Array && tree.length === width) return tree;
      throw this.error('layout', `${name(index)} is not a leaf of ${width} bytes`);
    });
  }
}
