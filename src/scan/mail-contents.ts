// What an e-mail takes over from its text and its attachments, as findings of its own.
import type { Finding } from '../formats/finding.ts';
import type { Reading } from '../formats/format.ts';
import type { LinkFacts } from '../formats/links/codes.ts';
import { mergeLinks } from '../formats/links/merge.ts';
import type { Report } from '../report/report.ts';
import type { ContentCounts } from '../verdict/codes.ts';
import { FROM_A_BODY } from '../verdict/policy.ts';
import { without, type Collected, type Collector } from './collector.ts';

export class MailContents implements Collector {
  private links?: LinkFacts;
  private readonly taken = new Map<string, Finding>();

  constructor(private readonly reading: Reading) {}

  take(child: Report): Report {
    // A picture is shown with the text, so its QR code is one of the message's links.
    const isInMessage = child.file.isBody || child.findings.some(({ code }) => code === 'inert');
    const isTaken = ({ code }: Finding): boolean =>
      isInMessage ? FROM_A_BODY.includes(code) : code === 'qr-code';
    if (isInMessage && child.facts?.links) this.links = mergeLinks(this.links, child.facts.links);
    const taken = child.findings.filter(isTaken);
    for (const finding of taken) {
      const key = `${finding.code} ${'host' in finding ? finding.host : ''}`;
      // The HTML comes first, and its links have a text to compare.
      if (!this.taken.has(key)) this.taken.set(key, finding);
    }
    return without(child, taken);
  }

  collected(counts: ContentCounts): Collected {
    const { origin, passwords = [] } = this.reading;
    const findings = [...this.taken.values()];
    if (origin) findings.push({ code: 'mail-links', sites: this.links?.sites ?? [] });
    if (passwords.length > 0 && counts.unlocked > 0) findings.push({ code: 'mail-gives-password' });
    return { findings, facts: this.links && { links: this.links } };
  }
}
