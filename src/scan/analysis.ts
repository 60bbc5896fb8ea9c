// A report together with its file's pictures.
import type { FamilyInput } from '../checks/models/answers.ts';
import type { Pictures } from '../features/picture.ts';
import type { Report } from '../report/report.ts';

export interface Analysis {
  report: Report;
  pictures?: Pictures;
}

/** A report, with pictures and texture that are computed only when they are first read. */
export interface Examined {
  report: Report;
  images?: FamilyInput;
}

/** A file of less than one row of the byte image has no texture to speak of. */
const MIN_TEXTURED_BYTES = 256;

export function withTexture({ report, images }: Examined): Report {
  if (!images || report.file.size < MIN_TEXTURED_BYTES) return report;
  return { ...report, texture: images.texture };
}

/** For a view that shows the pictures. */
export function described(examined: Examined): Analysis {
  return { report: withTexture(examined), pictures: examined.images?.pictures };
}
