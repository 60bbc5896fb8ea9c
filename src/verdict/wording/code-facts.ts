// Rows on what a program's code is made of.
import { countOf, formatPercent, formatSize } from '../../common/format.ts';
import type { DotnetFacts } from '../../formats/pe/dotnet/dotnet.ts';
import type { Obfuscation } from '../../formats/pe/dotnet/obfuscation.ts';
import type { RustFacts } from '../../formats/rust/crates.ts';
import type { GoFacts } from '../../formats/go/go.ts';
import { firstFew, type FactRow, type FactWordings } from './wording.ts';

function describeObfuscation(found: Obfuscation): string {
  switch (found.sign) {
    case 'watermark':
      return `The program contains ${found.type}, which ${found.tool} adds.`;
    case 'unreadable-names':
      return `${formatPercent(found.share)} of the program’s types have unreadable names.`;
    case 'decoy-streams':
      return 'The metadata has decoy streams.';
    case 'extra-rows':
      return 'The metadata has rows that are only there to break analysis tools.';
    case 'no-disassembly':
      return 'The program is marked so that Microsoft’s disassembler will not open it.';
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
    ['References', firstFew(references, counts.references)],
    ['Native functions declared', firstFew(pinvokes)],
    [
      'Strings in the code',
      firstFew(
        facts.userStrings.map((text) => `"${text}"`),
        counts.userStrings,
      ),
    ],
    ['Managed resources', firstFew(resources, counts.resources)],
    ['Obfuscation', facts.obfuscation.map(describeObfuscation).join(' ')],
  ];
}

function go({ version, stripped, module, path, counts, ...facts }: GoFacts): FactRow[] {
  const dependencies = facts.dependencies.map(({ path, version }) => `${path} ${version}`);
  return [
    ['Go version', `${version ?? 'Not recorded'}, ${stripped ? 'stripped of' : 'with'} symbols`],
    ['Go module', module ? `${module.path} ${module.version}` : path],
    ['Dependencies', firstFew(dependencies, counts.dependencies)],
    ['Packages', firstFew(facts.packages, counts.packages) || 'Their names are hidden or missing.'],
    ['Build settings', firstFew(facts.settings)],
  ];
}

function rust({ compiler, crates }: RustFacts): FactRow[] {
  return [
    ['Rust compiler', compiler && `Commit ${compiler}`],
    ['Crates', firstFew(crates.map(({ name, version }) => `${name} ${version}`))],
  ];
}

export const CODE_FACTS = {
  dotnet,
  go,
  rust,
  native: ({ processors, libraries, imports, importCount }) => [
    ['Processors', processors.join(', ')],
    ['Libraries', firstFew(libraries)],
    ['Imports', firstFew(imports, importCount)],
  ],
  java: ({ name, version, calls, callCount }) => [
    ['Java class', `${name}, for Java ${version}`],
    ['Calls', firstFew(calls, callCount)],
  ],
  apple: ({ identifier, team, entitlements, hasTicket }) => [
    ['Identifier', identifier],
    ['Team', team],
    ['Entitlements', firstFew(entitlements)],
    [
      'Notarisation',
      `The file carries ${hasTicket ? 'a' : 'no'} record of Apple’s malware check (a stapled ticket). Notarisation cannot be confirmed offline.`,
    ],
  ],
} satisfies FactWordings;
