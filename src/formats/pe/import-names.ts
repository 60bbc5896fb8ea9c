// Counts and names imported functions.
import type { Import } from './imports.ts';

/** Each function as `kernel32.dll!CreateFileW`. */
export function qualifiedNames(imports: Import[]): string[] {
  return imports.flatMap(({ dll, functions }) =>
    functions.map((name) => `${dll.toLowerCase()}!${name}`),
  );
}

export function countFunctions(imports: Import[]): number {
  return imports.reduce((sum, { functions }) => sum + functions.length, 0);
}
