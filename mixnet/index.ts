export * from './ceremony.ts';
export * from './decryption.ts';
export * from './shuffle/index.ts';
