export { Journal, type JournalStore } from './journal.ts';
export { Trustee, type Outcome } from './steps.ts';
