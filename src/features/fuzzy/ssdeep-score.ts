// How alike two ssdeep digests are, as ppdeep scores them.

const MIN_BLOCK_BYTES = 3;
const MAX_LETTERS = 64;
/** Words with no run this long in common are alike only by chance. */
const COMMON_LETTERS = 7;

function editDistance(a: string, b: string): number {
  const row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    let diagonal = row[0]++;
    for (let j = 0; j < b.length; j++) {
      const replaced = diagonal + Number(a[i] !== b[j]);
      diagonal = row[j + 1];
      row[j + 1] = Math.min(replaced, diagonal + 1, row[j] + 1);
    }
  }
  return row[b.length];
}

function shareRun(a: string, b: string): boolean {
  for (let at = 0; at + COMMON_LETTERS <= a.length; at++) {
    if (b.includes(a.slice(at, at + COMMON_LETTERS))) return true;
  }
  return false;
}

function scoreWords(a: string, b: string, blockBytes: number): number {
  if (!shareRun(a, b)) return 0;
  const edits = Math.floor((editDistance(a, b) * MAX_LETTERS) / (a.length + b.length));
  const capForSmallFiles = Math.floor(blockBytes / MIN_BLOCK_BYTES) * Math.min(a.length, b.length);
  return Math.min(100 - Math.floor((100 * edits) / MAX_LETTERS), capForSmallFiles);
}

/** A long run of one letter stands for padding, and counts as three. */
const wordsOf = (digest: string): string[] =>
  digest
    .slice(digest.indexOf(':') + 1)
    .split(':')
    .map((word) => word.replace(/(.)\1{3,}/g, '$1$1$1'));

/** From 0 (nothing in common) to 100. */
export function ssdeepScore(a: string, b: string): number {
  const [block, otherBlock] = [parseInt(a), parseInt(b)];
  if (block > otherBlock) return ssdeepScore(b, a);
  if (block !== otherBlock && 2 * block !== otherBlock) return 0;
  const [[fine, coarse], [otherFine, otherCoarse]] = [wordsOf(a), wordsOf(b)];
  if (block !== otherBlock) return scoreWords(coarse, otherFine, otherBlock);
  if (fine === otherFine) return 100;
  return Math.max(scoreWords(fine, otherFine, block), scoreWords(coarse, otherCoarse, 2 * block));
}
