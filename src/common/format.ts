// Counts, sizes, shares and times in words.
const SIZE_UNITS = ['KiB', 'MiB', 'GiB', 'TiB'];

export function formatCount(count: number): string {
  // Loading the locale's data takes longer than scanning a small file, and constants are formatted early.
  return Number.isInteger(count)
    ? String(count).replace(/\B(?=(\d{3})+$)/g, ',')
    : count.toLocaleString('en-US');
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatSize(bytes: number): string {
  if (bytes < 1024) return countOf(bytes, 'byte');
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), SIZE_UNITS.length);
  return `${(bytes / 1024 ** power).toFixed(1)} ${SIZE_UNITS[power - 1]}`;
}

export function formatHex(value: number): string {
  return `0x${value.toString(16).toUpperCase()}`;
}

/** One decimal below 10%, where a false-alarm rate needs it. */
export function formatPercent(share: number): string {
  return `${Number((share * 100).toFixed(share < 0.1 ? 1 : 0))}%`;
}

/** A title as the stem of a file name. */
export function slug(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 80) ?? 'untitled'
  );
}

export function formatDuration(seconds: number): string {
  if (seconds < 55) return countOf(Math.max(5, Math.round(seconds / 5) * 5), 'second');
  if (seconds < 5400) return countOf(Math.round(seconds / 60), 'minute');
  return countOf(Math.round(seconds / 3600), 'hour');
}
