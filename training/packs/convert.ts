// Turns a publisher's files into what Bytelens ships.
import Papa from 'papaparse';
import type { CertificateList } from '../../src/checks/certificates/abused.ts';
import type { Pack, PackRule } from '../../src/checks/rules/packs/pack.ts';
import { minify, parseRule } from '../../src/checks/rules/packs/parse-rule.ts';
import { screenedRule } from '../../src/checks/rules/packs/screen.ts';
import { withoutOrdinarySequences } from './generated.ts';
import type { Published } from './published.ts';
import type { SourceFiles } from './source-files.ts';

const DATE_KEYS = ['modification_date', 'creation_date', 'date'];
const THUMBPRINT = /^([\da-f]{40}|[\da-f]{64})$/;

/** YARA-X runs a module's parser for any rule that imports it, which can take seconds. */
function withoutIdleImports(text: string, condition: string[]): string {
  const start = text.search(/\brule /);
  const imports = text
    .slice(0, start)
    .replace(/import "(\w+)" ?/g, (whole, module) => (condition.includes(module) ? whole : ''));
  return imports + text.slice(start);
}

/** `dropped` are the names of the rules to leave out. */
export function convertRules(pack: Published, files: SourceFiles, dropped: Set<string>): Pack {
  const rules = files.flatMap(([path, text]): PackRule[] => {
    if (!pack.content.test(path) || !pack.factsOf) return [];
    const rule = parseRule(text);
    if (!rule) throw new Error(`${path} must hold exactly one rule.`);
    const kept = !dropped.has(rule.name) && withoutOrdinarySequences(rule.name, text);
    if (!kept) return [];
    const date = DATE_KEYS.map((key) => rule.meta[key]).find(Boolean) ?? pack.date;
    return [
      {
        name: rule.name,
        ...pack.factsOf(rule),
        date,
        ...screenedRule(withoutIdleImports(minify(kept), rule.condition)),
      },
    ];
  });
  return { title: pack.title, rules };
}

/** Keeps no more of a row than a finding shows. */
export function convertCertificates(pack: Published, files: SourceFiles): CertificateList {
  const certificates: CertificateList['certificates'] = {};
  for (const [, text] of files.filter(([path]) => pack.content.test(path))) {
    const { data } = Papa.parse<Record<string, string>>(text, {
      header: true,
      skipEmptyLines: true,
    });
    for (const { Thumbprint, Malware } of data) {
      const [thumbprint, malware] = [Thumbprint.trim().toLowerCase(), Malware.trim()];
      if (THUMBPRINT.test(thumbprint))
        certificates[thumbprint] ||= malware === 'Unknown' ? '' : malware;
    }
  }
  return { title: pack.title, date: pack.date, certificates };
}
