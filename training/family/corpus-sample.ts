// Chooses the ordinary programs that the family model learns from.
import { group as groupBy } from 'd3-array';
import { kindOf, MACHINE } from '../../src/formats/pe/kind.ts';
import { LOOKALIKES, type Lookalike } from '../../src/lab/family/sample.ts';
import type { CorpusRow } from '../corpus/rows.ts';

const PER_PUBLISHER = { lookalikes: 10, others: 2 };
const MAX_BYTES = 32 * 1024 * 1024;

export function lookalikesOf(row: CorpusRow): Lookalike[] {
  const holds: Record<Lookalike, boolean> = {
    '32-bit GUI EXE': row.Machine === MACHINE.x86 && kindOf(row) === 'gui-exe',
    Delphi: row.toolchain === 'Delphi',
    UPX: row.packer === 'UPX',
  };
  return LOOKALIKES.filter((lookalike) => holds[lookalike]);
}

/**
 * A few files of every publisher, and more of its lookalikes. They are taken in the order of
 * their hashes, so a corpus that grows leaves most of the cached embeddings in use.
 */
export function sampleCorpus(rows: CorpusRow[]): CorpusRow[] {
  const candidates = rows
    .filter(({ size }) => size <= MAX_BYTES)
    .sort((a, b) => (a.sha256 < b.sha256 ? -1 : 1));
  const strata = groupBy(candidates, (row) => [row.publisher, ...lookalikesOf(row)].join('\n'));
  return [...strata.values()].flatMap((members) => {
    const { lookalikes, others } = PER_PUBLISHER;
    return members.slice(0, lookalikesOf(members[0]).length > 0 ? lookalikes : others);
  });
}
