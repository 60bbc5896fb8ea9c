// Names a picture, or a place in a file.
import type { Pictures } from '../../../features/picture.ts';
import { formatHex } from '../../../common/format.ts';
import { regionAt } from '../../../formats/pe/regions.ts';
import { printable } from '../../../common/printable.ts';
import type { Report } from '../../../report/report.ts';

export const PICTURE_NAMES: Record<keyof Pictures, string> = {
  byteImage: 'Byte image',
  headImage: 'First 64 KiB',
  histogramHash: 'Histogram hash',
};

/** "Offset 0x400, in section .text". */
export function describePlace({ file, pe }: Report, offset: number): string {
  if (offset >= file.size) return 'Past the end of the file';
  const region = pe && regionAt(pe.regions, offset);
  const place = `Offset ${formatHex(offset)}`;
  if (!region) return place;
  const name = printable(region.name);
  return `${place}, in ${region.kind === 'section' ? `section ${name}` : `the ${name.toLowerCase()}`}`;
}
