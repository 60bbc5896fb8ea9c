// What one file, with all that is inside it, may cost. docs/limits.md lists these ceilings.
import { MIB } from '../common/sizes.ts';
import { MAX_MEMBER_BYTES } from '../formats/archive/limits.ts';
import type { Gap } from '../formats/finding.ts';
import type { Budget } from '../formats/format.ts';

export const MAX_DEPTH = 8;
const MAX_FILES = 50_000;
const MAX_MINUTES = 30;
/** Searching this many for QR codes takes some seconds. */
const MAX_PIXELS = 200e6;
const MAX_EXPANSION = 100;
const ALWAYS_ALLOWED_BYTES = 256 * MIB;
const MAX_TOTAL_BYTES = 16 * 1024 * MIB;
/** Files up to this size have a reserve of their own, so that large ones cannot crowd them out. */
const SMALL_FILE_BYTES = 16 * MIB;

class Allowance {
  private reserve = ALWAYS_ALLOWED_BYTES;

  constructor(private left: number) {}

  take(bytes: number): boolean {
    if (bytes <= this.left) this.left -= bytes;
    else if (bytes <= Math.min(SMALL_FILE_BYTES, this.reserve)) this.reserve -= bytes;
    else return false;
    return true;
  }
}

export class ScanBudget implements Budget {
  private readonly maxBytes: number;
  private readonly unpacked: Allowance;
  private readonly scanned: Allowance;
  private readonly deadline = Date.now() + MAX_MINUTES * 60_000;
  private files = 0;
  private pixels = 0;

  constructor(outermostBytes: number) {
    const expanded = Math.max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * outermostBytes);
    this.maxBytes = Math.min(MAX_TOTAL_BYTES, expanded);
    this.unpacked = new Allowance(this.maxBytes);
    // Slices of a file cost no unpacking, but may overlap, so reading has a ceiling of its own.
    this.scanned = new Allowance(2 * this.maxBytes);
  }

  admit(bytes: number): Gap | null {
    if (bytes > MAX_MEMBER_BYTES) return { code: 'oversized', maxBytes: MAX_MEMBER_BYTES };
    return this.unpacked.take(bytes) ? null : { code: 'expansion', maxBytes: this.maxBytes };
  }

  /** The walk asks this before it reads a child. */
  admitScan(bytes: number): Gap | null {
    return this.scanned.take(bytes)
      ? null
      : { code: 'limit', limit: 'scanned-bytes', max: 2 * this.maxBytes };
  }

  admitPixels(pixels: number): boolean {
    const isAdmitted = this.pixels + pixels <= MAX_PIXELS;
    if (isAdmitted) this.pixels += pixels;
    return isAdmitted;
  }

  /** The walk asks this for every child. After a gap, it takes no more of that file's children. */
  admitFile(depth: number): Gap | null {
    if (depth > MAX_DEPTH) return { code: 'limit', limit: 'depth', max: MAX_DEPTH };
    if (++this.files > MAX_FILES) return { code: 'limit', limit: 'files', max: MAX_FILES };
    return Date.now() > this.deadline
      ? { code: 'limit', limit: 'minutes', max: MAX_MINUTES }
      : null;
  }
}
