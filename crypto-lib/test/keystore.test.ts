import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import forge from 'node-forge';
import * as der from '../pki/der.ts';
import { openKeystore, writeKeystore } from '../pki/index.ts';
import { readBags, readWrapper, writeBags, writeWrapper } from '../pki/keystore-profile.ts';
import { edited, flipped, JUNK, looseEncodings, openssl, parties, pem } from './pki-tools.ts';
import { seededRandom } from './seeded.ts';

const PASSWORD = '0123456789abcdef'.repeat(4);
const random = seededRandom('keystores');
const pkcs12 = (options, keystore, password = PASSWORD) =>
  String(
    openssl(`pkcs12 -in keystore -passin env:PASSWORD ${options}`, { keystore }, { PASSWORD: password }),
  );

/** A MAC by forge's key derivation, which shares no code with ours. */
function macOf({ safe, salt }, hash = 'sha256') {
  const digest = forge.md[hash].create();
  const key = forge.pkcs12.generateKey(
    PASSWORD,
    forge.util.createBuffer(salt),
    3,
    16,
    digest.digestLength,
    digest,
  );
  return createHmac(hash, Buffer.from(key.getBytes(), 'binary')).update(safe).digest();
}

describe('keystores', () => {
  let contents, keystore, wrapper;
  before(async () => {
    const { privateKey, certificate } = (await parties()).voter;
    contents = { privateKey, certificate };
    keystore = await writeKeystore(contents, PASSWORD, random);
    wrapper = readWrapper(keystore);
  });
  const refused = async (bytes) => assert.equal(await openKeystore(bytes, PASSWORD), undefined);
  const authentic = (safe) =>
    der.encode(writeWrapper({ ...wrapper, safe, mac: macOf({ ...wrapper, safe }) }));

  it('open with their password alone', async () => {
    assert.deepEqual(await openKeystore(keystore, PASSWORD), contents);
    const sameLowByte = PASSWORD.replace('a', '\u0161');
    for (const other of ['f'.repeat(64), PASSWORD.toUpperCase(), '', `${PASSWORD}\0`, sameLowByte]) {
      assert.equal(await openKeystore(keystore, other), undefined);
    }
  });

  it('are read by openssl', () => {
    const output = pkcs12('-noenc', keystore);
    assert.ok(output.includes(pem('PRIVATE KEY', contents.privateKey)));
    assert.ok(output.includes(pem('CERTIFICATE', contents.certificate)));
    assert.throws(() => pkcs12('-noenc', keystore, 'f'.repeat(64)), /Mac verify error/);
  });

  it('name the algorithms of the profile', () => {
    const names = (bytes) =>
      String(openssl('asn1parse -inform DER -in bytes', { bytes })).match(/(?<=OBJECT +:).*/g);
    assert.deepEqual(names(keystore), ['pkcs7-data', 'sha256']);
    assert.deepEqual(names(der.content(der.decode(wrapper.safe), 0, 1, 0)), [
      ...['certBag', 'x509Certificate', 'localKeyID'],
      ...['pkcs8ShroudedKeyBag', 'PBES2', 'PBKDF2', 'hmacWithSHA256', 'aes-256-cbc', 'localKeyID'],
    ]);
  });

  it('take their salts and initialisation vector from the given source', async () => {
    const write = (seed) => writeKeystore(contents, PASSWORD, seededRandom(seed));
    assert.deepEqual(await write(1), await write(1));
    const drawn = [await write(1), await write(2)]
      .map(readWrapper)
      .flatMap(({ safe, salt }) => [salt, readBags(safe).salt, readBags(safe).iv]);
    assert.equal(new Set(drawn.map(String)).size, 6);
  });

  it('are not written under a weak password', async () => {
    await assert.rejects(writeKeystore(contents, 'hunter2', random), /64 hexadecimal/);
  });

  it('are refused without a MAC', async () => {
    const bare = edited(keystore, [2]);
    assert.match(pkcs12('-nomacver -noenc', bare), /PRIVATE KEY/);
    await refused(bare);
    await refused(edited(keystore, [2, 0, 1], der.octets(new Uint8Array())));
  });

  it('are refused with a correct SHA-1 MAC', async () => {
    const sha1 = der.sequence(
      der.sequence(der.oid('1.3.14.3.2.26'), der.NULL),
      der.octets(macOf(wrapper, 'sha1')),
    );
    const weak = edited(keystore, [2, 0], sha1);
    assert.match(pkcs12('-noenc', weak), /PRIVATE KEY/);
    await refused(weak);
  });

  it('are refused with a huge round count, outside or under the MAC', async () => {
    const huge = der.integer(2n ** 31n - 1n);
    await refused(edited(keystore, [2, 2], huge));
    const list = edited(der.content(der.decode(wrapper.safe), 0, 1, 0), [1, 1, 0, 0, 1, 0, 1, 1], huge);
    assert.deepEqual(authentic(wrapper.safe), keystore);
    await refused(authentic(edited(wrapper.safe, [0, 1, 0], der.octets(list))));
  });

  it('are refused with a short salt under a correct MAC', async () => {
    const salt = wrapper.salt.slice(8);
    const short = edited(keystore, [2, 1], der.octets(salt));
    await refused(edited(short, [2, 0, 1], der.octets(macOf({ ...wrapper, salt }))));
  });

  it('are refused if the key does not decrypt', async () => {
    const bags = readBags(wrapper.safe);
    await refused(authentic(der.encode(writeBags({ ...bags, encryptedKey: bags.encryptedKey.slice(1) }))));
  });

  it('are refused with any byte altered', async () => {
    for (const index of keystore.keys()) await refused(flipped(keystore, index));
  });

  it('are refused in a loose encoding, as is junk', async () => {
    for (const bad of [...JUNK, ...looseEncodings(keystore), keystore.slice(0, -1)]) await refused(bad);
  });
});
