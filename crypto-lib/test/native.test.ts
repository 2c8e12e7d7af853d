import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { defaultBackend, nativeBackend } from '../arithmetic/index.ts';
import { jacobi } from '../arithmetic/jacobi.ts';
import { loadNativeBackend } from '../arithmetic/native.ts';
import { Group, keyPair, randomBelow, randomBits, range, sign, verifySignature } from '../index.ts';
import { PRIMES } from '../primes.ts';
import { ones, plainPower } from './plain-arithmetic.ts';
import { seededRandom } from './seeded.ts';

describe('the native arithmetic', () => {
  const real = createRequire(import.meta.url)('../../dist/arithmetic.node');
  const addonWith = (changes) =>
    Object.assign(
      Object.create(null),
      ...Object.getOwnPropertyNames(real).map((name) => ({ [name]: real[name] })),
      changes,
    );

  it('is the default where it is built', () => {
    assert.equal(defaultBackend, nativeBackend);
    assert.equal(loadNativeBackend(() => addonWith({}))(23n).name, 'native');
  });

  for (const [fault, changes] of [
    ['multiplies wrongly', { run() {} }],
    ['raises to a secret wrongly', { secretPower: () => 1n }],
    ['takes every value for a residue', { jacobi: () => 1 }],
    ['lacks a function', { read: undefined }],
  ]) {
    it(`is not used if it ${fault}`, () => {
      assert.equal(
        loadNativeBackend(() => addonWith(changes)),
        undefined,
      );
    });
  }

  it('is not used if it does not load', () => {
    assert.equal(
      loadNativeBackend(() => createRequire(import.meta.url)('./absent.node')),
      undefined,
    );
  });

  it('works for odd moduli on both sides of a word’s end', () => {
    const random = seededRandom('moduli');
    for (const bits of [2, 61, 62, 63, 64, 65, 127, 128, 129, 1000, 4096]) {
      for (const modulus of [ones(bits), randomBits(bits, random) | (1n << BigInt(bits - 1)) | 1n]) {
        const arithmetic = nativeBackend(modulus);
        for (const value of [0n, 1n, modulus - 1n, ...range(20).map(() => randomBelow(modulus, random))]) {
          assert.equal(arithmetic.power(value, 43n), plainPower(value, 43n, modulus));
          assert.equal(arithmetic.jacobi(value), jacobi(value, modulus));
        }
      }
    }
  });

  it('decides the Jacobi symbol of random values itself', () => {
    const [p, random] = [PRIMES['modp-3072'], seededRandom('symbols')];
    const machine = real.create(p);
    for (const value of range(100).map(() => randomBelow(p, random))) {
      const square = value ** 2n % p;
      assert.deepEqual([real.jacobi(machine, square), real.jacobi(machine, p - square)], [1, -1]);
    }
  });

  it('throws rather than reach outside its memory', () => {
    const machine = real.create(23n);
    real.reserve(machine, 2);
    for (const misuse of [
      () => real.create(ones(4097)),
      () => real.create(22n),
      () => real.load(machine, 2, 1n),
      () => real.read(machine, 2),
      () => real.run(machine, Uint32Array.of(0, 1, 2), 3),
      () => real.run(machine, Uint32Array.of(0, 1, 1), 6),
      () => real.jacobi(machine, ones(65)),
      () => real.secretPower(machine, 2n, ones(4097)),
    ])
      assert.throws(misuse, /native arithmetic failed/);
  });

  it('makes keys and signatures by the constant-time exponentiation alone', () => {
    let squarings = 0;
    const run = (machine, program, length) => {
      for (let next = 0; next < length; next += 3) if (program[next + 1] === program[next + 2]) squarings++;
      real.run(machine, program, length);
    };
    const group = new Group(
      'modp-2048',
      loadNativeBackend(() => addonWith({ run })),
    );
    squarings = 0;
    const signer = keyPair(group, ones(256));
    const signature = sign(group, signer, ['test'], seededRandom('nonce'));
    assert.equal(squarings, 0);
    assert.ok(verifySignature(group, signer.key, ['test'], signature));
    assert.ok(squarings > 0);
  });
});
