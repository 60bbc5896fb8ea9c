/** An expected failure whose message is written for the user. Anything else that throws is a bug. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
