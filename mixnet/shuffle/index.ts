export { SHUFFLE_CHECKS, type ShuffleCheck, type ShuffleRefusal } from './checks.ts';
export { proveDirectory, verifyDirectory, writeInputDirectory, writeProofDirectory } from './directory.ts';
export { DIRECTORY_FILES, PROOF_FILES, type ProofDirectory, type ShuffleProof } from './files.ts';
export { proofLengths } from './lengths.ts';
export { writeProtocolInfo } from './protocol-info.ts';
export { proveShuffle } from './prove.ts';
export { session, type Session } from './session.ts';
export { SHUFFLE_TASKS } from './tasks.ts';
export { verifyShuffle } from './verify.ts';
