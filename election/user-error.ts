/** Something that a person can mend. It says the cause and the next step, and never quotes a secret. */
export class UserError extends Error {
  constructor(cause: string, nextStep: string) {
    super(`${cause}\n${nextStep}`);
  }
}
