export { partsOf, writeArchive } from './parts.ts';
