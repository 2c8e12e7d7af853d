import assert from 'node:assert/strict';
import {
  encipher,
  fromBase64,
  getGroup,
  integerToBytes,
  kdf,
  keyPair,
  openEnvelope,
  sealEnvelope,
  shortExponent,
  toBase64,
  utf8,
} from '../index.ts';
import { seededRandom } from './seeded.ts';

describe('envelopes', () => {
  const group = getGroup('modp-2048');
  const random = seededRandom('envelope');
  const [recipient, other] = [0, 1].map(() => keyPair(group, shortExponent(random)));
  const address = { fingerprint: 'f00d', sender: 'ada', recipient: 'bob', purpose: 'share' };
  const contents = utf8('a share');
  const seal = () => sealEnvelope(group, recipient.key, address, contents, random);
  const open = (envelope, to = address, keys = recipient) => openEnvelope(group, keys, to, envelope);

  /** Sealed as the protocol says, around any ephemeral key. */
  async function handMade(ephemeral) {
    const shared = integerToBytes(group.power(ephemeral, recipient.secret), group.byteLength);
    const key = kdf(shared, 32, 'envelope', 'f00d', 'ada', 'bob', 'share', ephemeral, recipient.key);
    return { ephemeral: group.encode(ephemeral), sealed: toBase64(await encipher(key, contents, random)) };
  }

  it('open for the recipient, and have a new ephemeral key each', async () => {
    const [first, second] = [await seal(), await seal()];
    assert.deepEqual(await open(first), contents);
    assert.notEqual(first.ephemeral, second.ephemeral);
  });

  it('take their key from the shared secret, the address and both public keys', async () => {
    assert.deepEqual(await open(await handMade(other.key)), contents);
  });

  for (const field of Object.keys(address)) {
    it(`stay shut under another ${field}`, async () => {
      assert.equal(await open(await seal(), { ...address, [field]: 'other' }), undefined);
    });
  }

  it('stay shut without both halves of the key pair', async () => {
    for (const keys of [other, { ...recipient, secret: other.secret }, { ...recipient, key: other.key }]) {
      assert.equal(await open(await seal(), address, keys), undefined);
    }
  });

  it('are refused if the ephemeral key is 1 or outside the group, however well sealed', async () => {
    for (const ephemeral of [1n, group.p - 1n, group.p - other.key]) {
      assert.equal(await open(await handMade(ephemeral)), undefined);
    }
  });

  it('are refused if altered or malformed', async () => {
    const envelope = await seal();
    const flipped = toBase64(
      fromBase64(envelope.sealed).map((byte, index) => (index === 12 ? byte ^ 1 : byte)),
    );
    for (const change of [
      { ephemeral: group.encode(other.key) },
      { ephemeral: '' },
      { sealed: flipped },
      { sealed: '' },
      { sealed: '!' },
    ]) {
      assert.equal(await open({ ...envelope, ...change }), undefined);
    }
  });
});
