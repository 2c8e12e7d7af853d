export { parseDefinition, parseDraft } from '../definition.ts';
export { localInstant, localTime } from './local-time.ts';
