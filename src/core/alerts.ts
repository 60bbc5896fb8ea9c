import type { Report } from './report.ts';

/** A fact that matters more than any score. It leads the page and sets the exit code. */
export interface Alert {
  headline: string;
  detail: string;
}

export function alertsOf({ checksum }: Report): Alert[] {
  if (checksum?.status !== 'mismatch') return [];
  return [
    {
      headline: 'The checksum does not match',
      detail: `${checksum.message} Do not use it. Download it again from its publisher's own site.`,
    },
  ];
}
