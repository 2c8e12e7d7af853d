import assert from 'node:assert/strict';
import fc from 'fast-check';
import * as der from '../pki/der.ts';
import {
  checkAuthority,
  checkCertificate,
  issueCertificate,
  makeAuthority,
  signRsaPss,
} from '../pki/index.ts';
import { writeName } from '../pki/name.ts';
import {
  edited,
  flipped,
  JUNK,
  looseEncodings,
  OFFICE,
  openssl,
  parties,
  pem,
  START,
  VOTER,
} from './pki-tools.ts';
import { quick, seededRandom } from './seeded.ts';

const random = seededRandom('certificates');
const describeWithOpenssl = (certificate) =>
  String(
    openssl('x509 -inform DER -in certificate -noout -text -nameopt utf8,sep_comma_plus', { certificate }),
  );
const rsaKey = (n, e) => der.bits(der.encode(der.sequence(der.integer(n), der.integer(e))));

/** Changes to the signed part that neither kind of certificate may have: a path and what goes there. */
const FAULTS = {
  'version 2': [[0, 0], der.integer(1n)],
  'a short serial number': [[1], der.integer(7n)],
  'another signature algorithm': [[2], der.sequence(der.oid('1.2.840.113549.1.1.11'), der.NULL)],
  'another issuer': [[3], writeName({ ...OFFICE, unit: 'Other' })],
  'a 30th of February': [[4, 0], der.text('UTCTIME', '300230040506Z')],
  'a start that is no date': [[4, 0], der.text('UTCTIME', 'soon')],
  'an early start with a four-digit year': [[4, 0], der.text('GENERALIZEDTIME', '20300203040506Z')],
  'an expiry': [[4, 1], der.text('UTCTIME', '400101000000Z')],
  'a fourth part in its name': [[5, 3], der.child(writeName(VOTER), 2)],
  'a 1024-bit key': [[6, 1], rsaKey((1n << 1024n) - 1n, 65_537n)],
  'an even modulus': [[6, 1], rsaKey((1n << 2048n) - 2n, 65_537n)],
  'the exponent 3': [[6, 1], rsaKey((1n << 2048n) - 1n, 3n)],
  'the right to make authorities': [[7, 0, 0, 2], der.octets(der.encode(der.sequence(der.TRUE)))],
  'another key usage': [[7, 0, 1, 2], der.octets(der.encode(der.bits(Uint8Array.of(0x84), 2)))],
  'no key identifier': [[7, 0, 2], undefined],
  'a further extension': [[7, 0, 3], der.sequence(der.oid('1.2.3'), der.octets(der.encode(der.NULL)))],
};

describe('certificates', () => {
  let office, voter;
  before(async () => ({ office, voter } = await parties()));
  const check = (certificate, subject = VOTER) => checkCertificate(certificate, office.certificate, subject);

  async function signedAgain(certificate, privateKey = office.privateKey) {
    const signature = await signRsaPss(privateKey, der.encode(der.child(der.decode(certificate), 0)));
    return edited(certificate, [2], der.bits(signature));
  }

  it('pass the strict verification of openssl', () => {
    const files = {
      office: pem('CERTIFICATE', office.certificate),
      voter: pem('CERTIFICATE', voter.certificate),
    };
    const verify = `verify -x509_strict -check_ss_sig -auth_level 2 -attime ${Math.ceil(START / 1000)} -trusted office voter`;
    assert.equal(String(openssl(verify, files)), 'voter: OK\n');
    assert.throws(() =>
      openssl(verify, { ...files, voter: pem('CERTIFICATE', flipped(voter.certificate, 20)) }),
    );
  });

  it('show their profile to openssl', () => {
    const [authority, holder] = [office.certificate, voter.certificate].map(describeWithOpenssl);
    for (const text of [authority, holder]) {
      assert.match(text, /Version: 3 /);
      assert.match(text, /Issuer: O=Neuchâtel,OU=Cards,CN=Card authority\n/);
      assert.match(text, /Not Before: Feb {2}3 04:05:06 2030 GMT\s+Not After : Dec 31 23:59:59 9999 GMT/);
    }
    assert.match(
      authority,
      /critical\s+CA:TRUE, pathlen:0\s+X509v3 Key Usage: critical\s+Certificate Sign\n/,
    );
    assert.match(holder, /critical\s+CA:FALSE\s+X509v3 Key Usage: critical\s+Digital Signature\n/);
    assert.match(holder, /Subject: O=e{64},OU=Łódź 🗳,CN=c{32}\n/u);
  });

  it('give their key for any subject and start', () => {
    const part = fc.string({ unit: 'binary', minLength: 1, maxLength: 64, size: 'max' });
    const subjects = fc.record({ organization: part, unit: part, commonName: part });
    const starts = fc.date({ min: new Date('1950-01-01'), max: new Date('2150-01-01'), noInvalidDate: true });
    const edges = ['1950-01-01', '2049-12-31T23:59:59Z', '2050-01-01', '9999-12-31'];
    return fc.assert(
      fc.asyncProperty(subjects, subjects, starts, async (issuer, subject, start) => {
        const certificate = await makeAuthority(office, issuer, start, random);
        const issued = await issueCertificate({ ...office, certificate }, subject, voter.publicKey, random);
        assert.equal(await checkAuthority(certificate), true);
        assert.deepEqual(await checkCertificate(issued, certificate, subject), voter.publicKey);
      }),
      {
        ...quick(),
        examples: edges.map((edge) => [{ ...OFFICE, unit: '\ufeffCards' }, VOTER, new Date(edge)]),
      },
    );
  });

  it('have serial numbers of their own', async () => {
    const again = await issueCertificate(office, VOTER, voter.publicKey, random);
    assert.notDeepEqual(...[again, voter.certificate].map((bytes) => der.content(der.decode(bytes), 0, 1)));
  });

  it('hold for no other subject', async () => {
    for (const part of Object.keys(VOTER)) {
      for (const value of ['other', '', 'x'.repeat(65)]) {
        assert.equal(await check(voter.certificate, { ...VOTER, [part]: value }), undefined);
      }
    }
  });

  it("need the authority's signature and start", async () => {
    assert.deepEqual(await check(await signedAgain(voter.certificate)), voter.publicKey);
    assert.equal(await checkAuthority(await signedAgain(office.certificate)), true);
    assert.equal(await check(await signedAgain(voter.certificate, voter.privateKey)), undefined);
    assert.equal(await checkAuthority(await signedAgain(office.certificate, voter.privateKey)), false);
    const later = edited(voter.certificate, [0, 4, 0], der.text('UTCTIME', '310101000000Z'));
    assert.equal(await check(await signedAgain(later)), undefined);
  });

  it('keep authorities and holders apart', async () => {
    assert.equal(await checkAuthority(voter.certificate), false);
    assert.equal(await check(office.certificate, OFFICE), undefined);
    await assert.rejects(issueCertificate(voter, VOTER, voter.publicKey, random), /profile/);
  });

  for (const [fault, [path, value]] of Object.entries(FAULTS)) {
    it(`are refused with ${fault}, though well signed`, async () => {
      const faulty = ({ certificate }) => signedAgain(edited(certificate, [0, ...path], value));
      assert.equal(await check(await faulty(voter)), undefined);
      assert.equal(await checkAuthority(await faulty(office)), false);
    });
  }

  it('are refused with any byte altered', async () => {
    for (const index of voter.certificate.keys())
      assert.equal(await check(flipped(voter.certificate, index)), undefined);
    for (const index of office.certificate.keys())
      assert.equal(await checkAuthority(flipped(office.certificate, index)), false);
  });

  it('are refused in a loose encoding, as is junk', async () => {
    for (const bad of [...JUNK, ...looseEncodings(voter.certificate)])
      assert.equal(await check(bad), undefined);
    for (const bad of [...JUNK, ...looseEncodings(office.certificate)]) {
      assert.equal(await checkAuthority(bad), false);
      assert.equal(await checkCertificate(voter.certificate, bad, VOTER), undefined);
    }
  });

  it('are not made with a bad name, date or key', async () => {
    for (const unit of ['', 'x'.repeat(65), '\ud800']) {
      await assert.rejects(issueCertificate(office, { ...VOTER, unit }, voter.publicKey, random), /1 to 64/);
    }
    for (const date of ['1949-12-31', '+010000-01-01', 'never']) {
      await assert.rejects(makeAuthority(office, OFFICE, new Date(date), random), /1950 to 9999/);
    }
    const weak = edited(voter.publicKey, [1], rsaKey(77n, 65_537n));
    await assert.rejects(issueCertificate(office, VOTER, weak, random), /RSA-2048/);
    const mixedUp = { ...office, privateKey: voter.privateKey };
    await assert.rejects(issueCertificate(mixedUp, VOTER, voter.publicKey, random), /not the authority's/);
  });
});
