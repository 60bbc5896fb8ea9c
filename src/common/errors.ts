// The failures that a user is told about.

/** An expected failure whose message is written for the user. Anything else that throws is a bug. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Rethrows, with the file that an expected failure is about at the head of its message. */
export function naming(path: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  };
}

/** A part that the user asked for and that could not be done. */
export interface Skipped {
  skipped: string;
}
