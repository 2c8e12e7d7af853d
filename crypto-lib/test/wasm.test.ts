import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { wasmBackend } from '../arithmetic/index.ts';
import { KERNEL } from '../arithmetic/kernel.generated.ts';
import { limbCodec } from '../arithmetic/limbs.ts';
import { wasmMachine } from '../arithmetic/wasm-machine.ts';
import { modularInverse, randomBelow, randomBits } from '../index.ts';
import { PRIMES } from '../primes.ts';
import { ones, plainPower } from './plain-arithmetic.ts';
import { seededRandom } from './seeded.ts';

/** The default back end's name and 2^10 mod 1001, in a new process without addons that runs `prelude` first. */
function defaultAfter(prelude) {
  const entry = new URL('../arithmetic/index.ts', import.meta.url);
  // The TypeScript loader needs WebAssembly for its own first import.
  const script = `await import('${new URL('wasm.ts', entry)}');
    ${prelude};
    const arithmetic = (await import('${entry}')).defaultBackend(1001n);
    process.stdout.write(arithmetic.name + ' ' + arithmetic.power(2n, 10n));`;
  return execFileSync(process.execPath, [
    '--no-addons',
    '--import=tsx',
    '--input-type=module',
    '--eval',
    script,
  ]).toString();
}

describe('the WebAssembly kernel', () => {
  it("is small enough to compile synchronously on any browser's main thread", () => {
    assert.ok(KERNEL.length < 4096);
  });

  it('is the default where addons cannot load', () => {
    assert.equal(defaultAfter(''), 'wasm 23');
  });

  for (const [condition, prelude] of [
    ['is absent', 'delete globalThis.WebAssembly'],
    ['is forbidden', 'WebAssembly.Module = function () { throw new WebAssembly.CompileError(); }'],
    [
      'computes wrongly',
      `const { Instance } = WebAssembly;
       WebAssembly.Instance = function (...given) {
         return { exports: { ...new Instance(...given).exports, square() {} } };
       }`,
    ],
  ]) {
    it(`gives way to BigInt where WebAssembly ${condition}`, () => {
      assert.equal(defaultAfter(prelude), 'bigint 23');
    });
  }

  it('works for odd moduli on both sides of each change in the number of limbs', () => {
    const random = seededRandom('moduli');
    for (const bits of [2, 28, 110, 111, 112, 222, 223, 2126, 2127, 3134, 3135, 3470]) {
      for (const modulus of [ones(bits), randomBits(bits, random) | (1n << BigInt(bits - 1)) | 1n]) {
        for (const base of [modulus - 1n, randomBelow(modulus, random)]) {
          assert.equal(wasmBackend(modulus).power(base, ones(40)), plainPower(base, ones(40), modulus));
        }
      }
    }
    assert.throws(() => wasmBackend(ones(3471)), /too long/);
  });

  it('overflows no column when the Montgomery form is all ones', () => {
    for (const [modulus, bits, limbs] of [
      [PRIMES['modp-2048'], 2047, 76n],
      [PRIMES['modp-3072'], 3071, 112n],
      [ones(3470), 3469, 124n],
    ]) {
      const value = (ones(bits) * modularInverse(1n << (28n * limbs), modulus)) % modulus;
      const machine = wasmMachine(modulus);
      machine.reserve(3);
      machine.load(0, value);
      machine.multiply(1, 0, 0);
      machine.square(2, 0);
      assert.deepEqual([machine.read(1), machine.read(2)], Array(2).fill(value ** 2n % modulus));
    }
  });

  it('gives 0, not the modulus, for a product of its factors', () => {
    assert.equal(wasmBackend(15n).product([3n, 5n]), 0n);
  });

  it('takes limbs of 28 bits, lowest first, and touches no neighbour', () => {
    const words = new Uint32Array(5).fill(7);
    const codec = limbCodec(3);
    codec.write(words, 1, 0x9a_bcdef01n);
    assert.deepEqual([...words], [7, 0xbcdef01, 0x9a, 0, 7]);
    assert.equal(codec.read(words, 1), 0x9a_bcdef01n);
  });
});
