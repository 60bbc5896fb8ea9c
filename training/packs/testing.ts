// A tiny pack of our own, laid out as a publisher's, for tests.
import { sekoiaFacts } from './facts.ts';
import type { Published } from './published.ts';
import { contentHash, normalize } from './source-files.ts';

const rule = (name: string, text: string): string => `// Ours, and inert.
rule ${name} {
  meta:
    author = "Bytelens"
    creation_date = "2026-02-03"
  strings:
    $marker = "${text}" ascii wide
  condition:
    $marker
}
`;

/** The files of a repository whose list holds the certificate with this thumbprint. */
export function tinyRepository(thumbprint: string): Record<string, string> {
  return {
    LICENSE: 'Free to use.\n',
    'README.md': 'Not used, so not hashed.\n',
    'rules/stealer.yar': rule('infostealer_win_examplestealer_strings', 'example stealer marker'),
    'rules/tool.yar': rule('tool_exampletunnel', 'example tunnel marker'),
    'list.csv': `Malware,Thumbprint\nExampleLoader,${thumbprint.toUpperCase()}\nNone,\n`,
  };
}

/** A pack of its rules, and a list of its certificates. */
export function tinyPacks(repository: Record<string, string>, home: string): Published[] {
  const pack = (id: string, title: string, content: RegExp): Published => {
    const used = Object.entries(repository).filter(
      ([path]) => path === 'LICENSE' || content.test(path),
    );
    const sha256 = contentHash(normalize(used.map(([path, text]) => [path, Buffer.from(text)])));
    const rest = { revision: 'abc123', date: '2026-04-05', licence: 'MIT', licenceFile: 'LICENSE' };
    return { id, title, home, content, sha256, ...rest };
  };
  return [
    { ...pack('tiny', 'Tiny', /^rules\/.*\.yar$/), factsOf: sekoiaFacts },
    pack('list', 'Tiny List', /^list\.csv$/),
  ];
}
