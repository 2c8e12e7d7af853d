// The one way to TypeBox. `build.ts` joins its hundreds of modules, which each thread would otherwise load one by one.
export * from 'typebox';
export { Check, Errors } from 'typebox/schema';
export { Settings } from 'typebox/system';
