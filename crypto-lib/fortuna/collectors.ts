import { utf8 } from '../bytes.ts';
import type { EntropyPool } from './entropy-pool.ts';
import { ESTIMATED_BITS, type EntropySource } from './estimates.ts';
import { READINGS, type Reading } from './readings.ts';

type Page = Pick<
  typeof window,
  'addEventListener' | 'removeEventListener' | 'crypto' | 'navigator' | 'screen' | 'PerformanceObserver'
>;
type Stop = () => void;

/** How many readings a source remembers: a held key, or a sensor that jitters among a few, earns nothing. */
const REMEMBERED_READINGS = 4;
/** Capturing, so that a handler that stops an event does not hide it. */
const LISTENING = { capture: true, passive: true };

/** A browser may lack or forbid any one source, and the others must still run. */
function ifAvailable(collect: () => void): void {
  try {
    collect();
  } catch {
    // The source adds nothing to the estimate, which alone decides whether there is output.
  }
}

function mix(
  pool: EntropyPool,
  source: EntropySource,
  values: Reading,
  bits: number = ESTIMATED_BITS[source],
): void {
  pool.add(source, utf8(JSON.stringify(values)), bits);
}

function collectFromBrowserGenerator(pool: EntropyPool, page: Page): void {
  const bytes = new Uint8Array(ESTIMATED_BITS.getRandomValues / 8);
  page.crypto.getRandomValues(bytes);
  // A stand-in that does nothing leaves all bytes alike.
  if (new Set(bytes).size > 1) pool.add('getRandomValues', bytes, ESTIMATED_BITS.getRandomValues);
  bytes.fill(0);
}

function collectEvents(pool: EntropyPool, page: Page, type: keyof typeof READINGS): Stop {
  let recent: string[] = [];
  const listener = (event: Event): void => {
    const reading = READINGS[type](event as never);
    const text = JSON.stringify(reading);
    const counts = event.isTrusted && !recent.includes(text) && reading.some((value) => value != null);
    if (counts) recent = [text, ...recent].slice(0, REMEMBERED_READINGS);
    mix(pool, type, [event.timeStamp, ...reading], counts ? ESTIMATED_BITS[type] : 0);
  };
  page.addEventListener(type, listener, LISTENING);
  return () => page.removeEventListener(type, listener, LISTENING);
}

/** The timing of the page's load and of each request, those already made included. */
function collectLoads(pool: EntropyPool, page: Page): Stop {
  const observer = new page.PerformanceObserver((entries) => {
    for (const { entryType, name, startTime, duration } of entries.getEntries()) {
      mix(pool, entryType === 'navigation' ? 'pageLoad' : 'request', [name, startTime, duration]);
    }
  });
  for (const type of ['navigation', 'resource']) observer.observe({ type, buffered: true });
  return () => observer.disconnect();
}

/** Starts every collector of the paper's section 4.2, the browser's generator first. The result stops them. */
export function collectEntropy(pool: EntropyPool, page: Page): Stop {
  ifAvailable(() => collectFromBrowserGenerator(pool, page));
  ifAvailable(() => {
    const { navigator, screen } = page;
    mix(pool, 'browser', [navigator.userAgent, navigator.language, screen.width, screen.height]);
  });
  mix(pool, 'date', [Date.now()]);
  // eslint-disable-next-line no-restricted-properties -- Mixed in at 0 bits, so nothing relies on it.
  mix(pool, 'mathRandom', [Math.random(), Math.random()]);
  const stops = (Object.keys(READINGS) as (keyof typeof READINGS)[]).map((type) =>
    collectEvents(pool, page, type),
  );
  ifAvailable(() => stops.push(collectLoads(pool, page)));
  return () => stops.forEach((stop) => stop());
}
