import assert from 'node:assert/strict';
import { collectEntropy, EntropyPool, ESTIMATED_BITS } from '../fortuna/index.ts';
import { range } from '../lists.ts';
import { seededRandom } from './seeded.ts';

const touch = (n) => ({ changedTouches: [{ clientX: n, clientY: 1 }] });

/** For each of the paper's events, the fields of its n-th distinct occurrence. */
const EVENTS = {
  mousemove: (n) => ({ clientX: n }),
  mousedown: (n) => ({ screenY: n }),
  mouseup: (n) => ({ button: n }),
  wheel: (n) => ({ deltaY: n }),
  keydown: (n) => ({ key: 'abcdefgh'[n % 8] }),
  keyup: (n) => ({ code: `Digit${n % 10}` }),
  touchstart: touch,
  touchmove: touch,
  touchend: touch,
  gesturestart: (n) => ({ scale: n }),
  gesturechange: (n) => ({ rotation: n }),
  gestureend: (n) => ({ scale: n }),
  devicemotion: (n) => ({ acceleration: null, accelerationIncludingGravity: { x: 0, y: 0, z: n } }),
  deviceorientation: (n) => ({ alpha: n }),
};

const workingCrypto = (seed) => ({
  getRandomValues: (bytes) => bytes.set(seededRandom(seed).bytes(bytes.length)),
});
const forbidden = () => assert.fail('This browser forbids it.');

/** Starts the collectors on a fake window, which by default has no generator. */
function load(overrides = {}) {
  const [listeners, observed, added] = [new Map(), new Map(), []];
  const pool = new EntropyPool(() => 0);
  const add = pool.add.bind(pool);
  pool.add = (source, data, bits) => {
    added.push({ source, bits, text: Buffer.from(data).toString() });
    add(source, data, bits);
  };
  const stop = collectEntropy(pool, {
    navigator: { userAgent: 'Fake/1.0', language: 'fr' },
    screen: { width: 800, height: 600 },
    addEventListener: (type, listener, options) => listeners.set(type, { listener, options }),
    removeEventListener(type, listener, { capture }) {
      const known = listeners.get(type);
      if (known.listener === listener && known.options.capture === capture) listeners.delete(type);
    },
    PerformanceObserver: function (callback) {
      this.observe = ({ type }) => observed.set(type, callback);
      this.disconnect = () => observed.clear();
    },
    ...overrides,
  });
  let timeStamp = 0;
  const fire = (type, n, fields) =>
    listeners.get(type).listener({ isTrusted: true, timeStamp: timeStamp++, ...EVENTS[type](n), ...fields });
  return { pool, stop, fire, listeners, observed, added };
}

describe('the entropy collectors', () => {
  it("take the browser's generator first, and the guessable sources at no credit", () => {
    const { pool, added } = load({ crypto: workingCrypto(1) });
    assert.deepEqual(
      added.map(({ source, bits }) => `${source} ${bits}`),
      ['getRandomValues 256', 'browser 0', 'date 0', 'mathRandom 0'],
    );
    assert.match(added[1].text, /Fake\/1\.0/);
    assert.equal(pool.ready, true);
  });

  for (const type of Object.keys(EVENTS)) {
    it(`credit ${type} as stated, unless it is repeated or made by a script`, () => {
      const { pool, fire, added } = load();
      const before = added.length;
      fire(type, 0, { isTrusted: false });
      assert.equal(pool.estimatedBits, 0);
      for (const n of [0, 0, 0]) fire(type, n);
      assert.equal(pool.estimatedBits, ESTIMATED_BITS[type]);
      for (const n of range(20)) fire(type, n % 4);
      assert.equal(pool.estimatedBits, 4 * ESTIMATED_BITS[type]);
      assert.ok(ESTIMATED_BITS[type] > 0 && ESTIMATED_BITS[type] <= 1);
      assert.equal(
        new Set(added.slice(before).map(({ text }) => text)).size,
        24,
        'each is mixed in with its time',
      );
    });
  }

  it('credit nothing to a sensor that is absent', () => {
    const { pool, fire } = load();
    fire('deviceorientation', null);
    fire('devicemotion', 0, { accelerationIncludingGravity: null });
    assert.equal(pool.estimatedBits, 0);
  });

  it('mix in page loads and requests at no credit', () => {
    const { observed, added } = load();
    for (const [entryType, source] of [
      ['navigation', 'pageLoad'],
      ['resource', 'request'],
    ]) {
      observed.get(entryType)({ getEntries: () => [{ entryType, name: '/', startTime: 1.5, duration: 7 }] });
      assert.deepEqual(added.at(-1), { source, bits: 0, text: '["/",1.5,7]' });
    }
  });

  for (const [fault, crypto] of Object.entries({
    'is missing': undefined,
    throws: { getRandomValues: forbidden },
    'does nothing': { getRandomValues: (bytes) => bytes },
  })) {
    it(`reach 128 bits by moving, tapping or typing if the browser's generator ${fault}`, () => {
      for (const type of ['mousemove', 'touchstart', 'keydown']) {
        const { pool, fire } = load({ crypto, PerformanceObserver: undefined, screen: undefined });
        for (const n of range(128 / ESTIMATED_BITS[type])) {
          assert.throws(() => pool.bytes(1), /128 bits/);
          fire(type, n);
        }
        assert.equal(pool.bytes(32).length, 32);
      }
    });
  }

  it('give two page loads different output, even from the same generator or movements', () => {
    const moved = () => {
      const { pool, fire } = load();
      for (const n of range(256)) fire('mousemove', n);
      return pool.bytes(32);
    };
    const seeded = () => load({ crypto: workingCrypto(1) }).pool.bytes(32);
    assert.notDeepEqual(moved(), moved());
    assert.notDeepEqual(seeded(), seeded());
  });

  it("pass on the bytes of the browser's generator", () => {
    const { added } = load({ crypto: workingCrypto(2) });
    assert.equal(added[0].text, Buffer.from(seededRandom(2).bytes(32)).toString());
  });

  it('listen passively until they are stopped', () => {
    const { stop, listeners, observed } = load();
    assert.deepEqual([...listeners.keys()], Object.keys(EVENTS));
    for (const { options } of listeners.values()) assert.deepEqual(options, { capture: true, passive: true });
    stop();
    assert.deepEqual([listeners.size, observed.size], [0, 0]);
  });
});
