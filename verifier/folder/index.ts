export { readIfThere, writeWhole } from './files.ts';
export { folderRecord, localRecord, saveArchive, saveRecord } from './record.ts';
