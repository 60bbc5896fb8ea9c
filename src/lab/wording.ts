// Phrases that the Lab's notes and messages share.
const MAX_LISTED = 30;

export const SYNTHETIC_NOTE =
  'The data is synthetic: generated and harmless. The figures say nothing about real malware.';

export function listOf(names: string[], most = MAX_LISTED): string {
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Drops each note whose condition was false. */
export function sentences(...notes: (string | false)[]): string[] {
  return notes.filter((note) => note !== false);
}
