// Content Security Policy Level 3, sections 2.2.1 and 6.8.3.
type Policy = ReadonlyMap<string, readonly string[]>;

const FETCHED = ['connect', 'font', 'img', 'manifest', 'media', 'object', 'script', 'style'];
/** Each directive that limits a page, with those that stand in for it. */
const FALLBACKS: readonly (readonly string[])[] = [
  ...FETCHED.map((kind) => [`${kind}-src`, 'default-src']),
  ...['script', 'style'].flatMap((kind) =>
    ['elem', 'attr'].map((part) => [`${kind}-src-${part}`, `${kind}-src`, 'default-src']),
  ),
  ['worker-src', 'child-src', 'script-src', 'default-src'],
  ['frame-src', 'child-src', 'default-src'],
];

/** A header holds policies between commas. Within one, the first of a repeated directive counts. */
export function readPolicies(header: string): Policy[] {
  return header.split(',').map((text) => {
    const policy = new Map<string, string[]>();
    for (const directive of text.split(';')) {
      // A browser drops such a directive, and another then takes its place.
      if (/[^\t\n\f\r -~]/.test(directive)) continue;
      const [name = '', ...sources] = directive.trim().split(/\s+/);
      if (name && !policy.has(name.toLowerCase())) policy.set(name.toLowerCase(), sources);
    }
    return policy;
  });
}

function sourcesOf(policy: Policy, chain: readonly string[]): readonly string[] | undefined {
  return chain
    .map((name) => policy.get(name))
    .find(Boolean)
    ?.map((source) => (/^'[a-z-]+'$/i.test(source) ? source.toLowerCase() : source))
    .filter((source) => source !== "'none'");
}

/** The directives under which the header allows a source that the baseline does not. A browser obeys every policy, so one strict one is enough. */
export function weakened(baseline: Readonly<Record<string, readonly string[]>>, header: string): string[] {
  const [expected, served] = [new Map(Object.entries(baseline)), readPolicies(header)];
  const chained = FALLBACKS.flat();
  const chains = [
    ...FALLBACKS,
    ...[...expected.keys()].filter((name) => !chained.includes(name)).map((name) => [name]),
  ];
  return chains.flatMap((chain) => {
    const allowed = sourcesOf(expected, chain);
    const holds =
      !allowed ||
      served.some((policy) => sourcesOf(policy, chain)?.every((source) => allowed.includes(source)));
    return holds ? [] : chain.slice(0, 1);
  });
}
