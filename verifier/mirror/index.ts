export { Mirror, type Round } from './mirror.ts';
