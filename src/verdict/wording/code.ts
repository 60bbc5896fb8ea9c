// Rows on what a program's code is made of.
import { countOf, formatCount, formatPercent, formatSize } from '../../common/format.ts';
import type { DotnetFacts } from '../../formats/pe/dotnet/dotnet.ts';
import type { Obfuscation } from '../../formats/pe/dotnet/obfuscation.ts';
import type { RustFacts } from '../../formats/rust/crates.ts';
import type { GoFacts } from '../../formats/go/go.ts';
import type { FactRow, FactWordings } from './wording.ts';

const MAX_NAMED = 12;

/** The first few of `count` items. The JSON report has more. */
export function some(items: string[], count = items.length): string {
  const named = items.slice(0, MAX_NAMED);
  const rest = count - named.length;
  return named.join(', ') + (rest > 0 ? ` and ${formatCount(rest)} more` : '');
}

function describeObfuscation(found: Obfuscation): string {
  switch (found.sign) {
    case 'watermark':
      return `It contains ${found.type}, which ${found.tool} adds.`;
    case 'unreadable-names':
      return `${formatPercent(found.share)} of its types have unreadable names.`;
    case 'decoy-streams':
      return 'Its metadata has decoy streams.';
    case 'extra-rows':
      return 'Its metadata has rows that only serve to break tools.';
    case 'no-disassembly':
      return 'It is marked so that Microsoft’s disassembler will not open it.';
  }
}

function dotnet({ assembly, counts, ...facts }: DotnetFacts): FactRow[] {
  const key = assembly?.publicKeyToken ? `, key token ${assembly.publicKeyToken}` : '';
  const references = facts.references.map(({ name, version }) => `${name} v${version}`);
  const pinvokes = facts.pinvokes.flatMap(({ functions }) => functions);
  const resources = facts.resources.map(({ name, size }) => `${name} (${formatSize(size)})`);
  const code = `${countOf(counts.types, 'type')} and ${countOf(counts.methods, 'method')}, using ${countOf(counts.members, 'member')} of other assemblies`;
  return [
    ['.NET assembly', assembly && `${assembly.name} v${assembly.version}${key}`],
    ['.NET runtime', facts.runtime + (facts.ilOnly ? '' : ', with machine code too')],
    ['Build identifier (MVID)', facts.mvid],
    ['Code', code],
    ['References', some(references, counts.references)],
    ['Native functions declared', some(pinvokes)],
    [
      'Strings in the code',
      some(
        facts.userStrings.map((text) => `"${text}"`),
        counts.userStrings,
      ),
    ],
    ['Managed resources', some(resources, counts.resources)],
    ['Obfuscation', facts.obfuscation.map(describeObfuscation).join(' ')],
  ];
}

function go({ version, stripped, module, path, counts, ...facts }: GoFacts): FactRow[] {
  const dependencies = facts.dependencies.map(({ path, version }) => `${path} ${version}`);
  return [
    ['Go version', `${version ?? 'Not recorded'}, ${stripped ? 'stripped of' : 'with'} symbols`],
    ['Go module', module ? `${module.path} ${module.version}` : path],
    ['Dependencies', some(dependencies, counts.dependencies)],
    ['Packages', some(facts.packages, counts.packages) || 'Their names are hidden or missing.'],
    ['Build settings', some(facts.settings)],
  ];
}

function rust({ compiler, crates }: RustFacts): FactRow[] {
  return [
    ['Rust compiler', compiler && `Commit ${compiler}`],
    ['Crates', some(crates.map(({ name, version }) => `${name} ${version}`))],
  ];
}

export const CODE_FACTS = {
  dotnet,
  go,
  rust,
  native: ({ processors, libraries, imports, importCount }) => [
    ['Processors', processors.join(', ')],
    ['Libraries', some(libraries)],
    ['Imports', some(imports, importCount)],
  ],
  java: ({ name, version, calls, callCount }) => [
    ['Java class', `${name}, for Java ${version}`],
    ['Calls', some(calls, callCount)],
  ],
  apple: ({ identifier, team, entitlements, hasTicket }) => [
    ['Identifier', identifier],
    ['Team', team],
    ['Entitlements', some(entitlements)],
    [
      'Notarisation',
      `The file carries ${hasTicket ? 'a' : 'no'} record of Apple’s malware check (a stapled ticket). Notarisation cannot be confirmed offline.`,
    ],
  ],
} satisfies FactWordings;
