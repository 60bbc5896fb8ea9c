// Offers what the page has made as a download.
const REVOKE_AFTER_MS = 60_000;
/** Without it, Excel reads the file in a local code page. */
const BYTE_ORDER_MARK = '\ufeff';

/** Offers a download. The name may come from a file, so it is reduced to plain characters. */
export function saveFile(name: string, parts: BlobPart[], type: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.download = name.replace(/[^\p{L}\p{N}._ -]/gu, '_');
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MS);
}

export function saveCsv(stem: string, lines: string[]): void {
  saveFile(`${stem}.csv`, [BYTE_ORDER_MARK, ...lines], 'text/csv');
}
