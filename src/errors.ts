/** A fault that the user can put right. It is shown as its message alone, and the exit code is 2. */
export class UserError extends Error {
  override name = "UserError";
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
