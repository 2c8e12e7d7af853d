export type { CheckCodes } from './voter/codes.ts';
export { fetchElection, type Election } from './voter/election.ts';
export { prepareVote, type PreparedVote } from './voter/prepare.ts';
export { Session, type Standing } from './voter/session.ts';
export { Stop } from './voter/stop.ts';
