// The one way to TypeBox.
export * from 'typebox';
export { Check, Errors } from 'typebox/schema';
export { Settings } from 'typebox/system';
