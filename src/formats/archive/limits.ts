import { InputError } from '../../common/errors.ts';
import { formatCount, formatSize } from '../../common/format.ts';
import { MIB } from '../../common/sizes.ts';

/** The report's `file.type` of the archives that are opened. DOCX and JAR files are left shut. */
export const ZIP_TYPE = 'ZIP archive';

export const MAX_MEMBER_BYTES = 512 * MIB;
export const MAX_DEPTH = 3;
const MAX_MEMBERS = 50_000;
const MAX_EXPANSION = 100;
const ALWAYS_ALLOWED_BYTES = 256 * MIB;
const MAX_TOTAL_BYTES = 8192 * MIB;

export const NEEDS_PASSWORD = 'It is encrypted, and the right password was not given.';

/** What one archive, with all the archives inside it, may expand to. */
export class ZipBudget {
  private readonly maxBytes: number;
  private bytes = 0;
  private members = 0;

  constructor(archiveBytes: number) {
    this.maxBytes = Math.min(
      MAX_TOTAL_BYTES,
      Math.max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * archiveBytes),
    );
  }

  /** Counts one member by its declared size, before anything is unpacked. */
  spend(bytes: number): void {
    this.members++;
    this.bytes += bytes;
    if (this.members <= MAX_MEMBERS && this.bytes <= this.maxBytes) return;
    const excess =
      this.members > MAX_MEMBERS
        ? `holds more than ${formatCount(MAX_MEMBERS)} files`
        : `expands to more than ${formatSize(this.maxBytes)}`;
    throw new InputError(
      `With any archive around it, it ${excess}, as a zip bomb would. It was not unpacked.`,
    );
  }
}
