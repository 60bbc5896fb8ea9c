// Records the EMBER2024 authors' features and scores for the test programs. See docs/performance.md.
import { START } from '../../src/features/whole-file/layout.ts';
import { FULLY_CHECKED, WHOLE_FILE_PROGRAMS } from '../../src/testing/whole-file-programs.ts';
import { AuthorsExtractor } from '../bench/whole-file-reference.ts';
import { writeJson } from '../evidence/write-json.ts';

const authors = new AuthorsExtractor();
const programs: Record<string, object> = {};
for (const [name, build] of Object.entries(WHOLE_FILE_PROGRAMS)) {
  const reference = await authors.reference(build());
  if ('error' in reference) throw new Error(`${name}: ${reference.error}`);
  const first = FULLY_CHECKED.includes(name) ? 0 : START.headerFields;
  const nonzero = reference.vector.flatMap((value, i) =>
    i >= first && value !== 0 ? [i, Number(value.toPrecision(7))] : [],
  );
  programs[name] = { score: reference.score, first, nonzero: nonzero.join(' ') };
}
authors.close();
await writeJson('src/features/whole-file/extract.reference.json', programs);
