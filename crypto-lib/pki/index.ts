export {
  checkAuthority,
  checkCertificate,
  issueCertificate,
  makeAuthority,
  uncheckedCertificateKey,
} from './certificate.ts';
export { openKeystore, writeKeystore } from './keystore.ts';
export type { Subject } from './name.ts';
export { generateRsaKey, type RsaKeyPair } from './rsa-key.ts';
export { signRsaPss, verifyRsaPss } from './rsa-pss.ts';
