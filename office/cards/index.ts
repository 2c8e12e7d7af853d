// What a worker thread needs of the office, without the rest's start-up time.
export { cardsPerBatch, issueBatchTask, type BatchOrder } from './issue.ts';
