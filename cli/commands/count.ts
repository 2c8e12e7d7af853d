import { basename } from 'node:path';
import {
  byLot,
  countLists,
  countRanked,
  hasShape,
  leaveOpen,
  LIST_METHODS,
  RANKED_METHODS,
  readListTotals,
  readShare,
  ShareSchema,
  UserError,
  type Count,
  type ListMethod,
  type Method,
  type RankedMethod,
  type TieBreak,
} from '#election';
import { readBltFile, readText, readTypedJson } from '#office';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { jsonOption, wholeNumber } from '../options.ts';
import { describeCount, outcomeText, type Names } from '../results/index.ts';
import { print, printJson } from '../terminal.ts';

interface CountOptions {
  readonly method: Method;
  readonly seats?: number;
  readonly threshold?: ReturnType<typeof readShare>;
  readonly lot?: string;
  readonly json?: boolean;
}

interface Counted {
  readonly count: Count;
  readonly names: Names;
}

function shareArgument(text: string): ReturnType<typeof readShare> {
  const written = /^[\d.]+$/.test(text) ? `${text}%` : text;
  const share = hasShape(ShareSchema, written) ? readShare(written) : undefined;
  if (share && share.numerator <= share.denominator) return share;
  throw new InvalidArgumentError('Give a share such as 5% or 1/20.');
}

async function countBlt(
  path: string,
  method: RankedMethod,
  options: CountOptions,
  tieBreak: TieBreak,
): Promise<Counted> {
  if (options.threshold)
    throw new UserError(`The method ${method} has no threshold.`, 'Leave out --threshold.');
  const blt = await readBltFile(path);
  const all = blt.candidates.map((name, index) => [String(index + 1), name] as const);
  return {
    count: countRanked(
      method,
      { ...blt, seats: options.seats ?? blt.seats, candidates: all.map(([id]) => id) },
      tieBreak,
    ),
    names: {
      title: blt.title || basename(path),
      marks: new Map(all.filter(([id]) => !blt.withdrawn.includes(id))),
      lists: new Map(),
    },
  };
}

async function countListFile(
  path: string,
  method: ListMethod,
  options: CountOptions,
  tieBreak: TieBreak,
): Promise<Counted> {
  const { value } = await readTypedJson(path);
  const totals = readListTotals(value);
  // The totals have been read, so these are lists of objects, in the same order.
  const written = value as Partial<Record<'lists' | 'candidates', readonly { name?: unknown }[] | null>>;
  const named = (part: 'lists' | 'candidates'): Map<string, string> =>
    new Map(
      totals[part].map(({ id }, index) => {
        const name = written[part]?.[index]?.name;
        return [id, typeof name === 'string' ? name : id];
      }),
    );
  return {
    count: countLists(
      method,
      { ...totals, seats: options.seats ?? totals.seats, threshold: options.threshold ?? totals.threshold },
      tieBreak,
    ),
    names: {
      title: basename(path),
      marks: named('candidates'),
      lists: named('lists'),
      closed: totals.closed,
    },
  };
}

async function count(path: string, options: CountOptions): Promise<void> {
  const listMethod = LIST_METHODS.find((method) => method === options.method);
  const isJson = /^\s*\{/.test((await readText(path)).text);
  if (isJson && !listMethod)
    throw new UserError(
      `${path} holds list totals, and ${options.method} counts ballots.`,
      `Count it with one of ${LIST_METHODS.join(', ')}.`,
    );
  const tieBreak = options.lot === undefined ? leaveOpen : byLot(options.lot);
  const counted = await (listMethod
    ? countListFile(path, listMethod, options, tieBreak)
    : countBlt(path, options.method as RankedMethod, options, tieBreak));
  if (options.json) printJson(counted.count);
  else print(outcomeText(describeCount(counted, counted.names)));
}

export function addCount(program: Command): void {
  program
    .command('count')
    .description('count a plain file of ballots or of list totals')
    .argument('<file>', 'ballots as BLT, or for a list method totals as JSON')
    .addOption(
      new Option('--method <name>', 'how to count')
        .choices([...RANKED_METHODS, ...LIST_METHODS])
        .makeOptionMandatory(),
    )
    .option('--seats <number>', 'the seats to fill, in place of the file’s', wholeNumber(1, 10_000))
    .option('--threshold <share>', 'the share of all lists’ votes that a list must reach', shareArgument)
    .option('--lot <text>', 'settle ties by a lot drawn from this text; without it they are left open')
    .addOption(jsonOption())
    .action(count);
}
