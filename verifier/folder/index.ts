export { readIfThere, writeWhole } from './files.ts';
export { folderRecord, saveRecord } from './record.ts';
