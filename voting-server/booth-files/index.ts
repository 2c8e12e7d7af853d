export { differences, hashesOf, readBoothFiles, type BoothFile } from './files.ts';
