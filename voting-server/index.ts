export { startBallotBox } from './ballot-box/server.ts';
export { startCodeServer, type RunningCodeServer } from './code-server/server.ts';
export { listen } from './common/app.ts';
export type { RunningServer, ServerSettings } from './common/settings.ts';
export { lastingDatabase, passingDatabase } from './database/choose.ts';
export { embeddedDatabase } from './database/embedded.ts';
export type { DatabaseHost } from './database/host.ts';
