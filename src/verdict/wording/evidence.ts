// Sentences on how a Windows program was built.
import { countOf, formatHex, formatSize } from '../../common/format.ts';
import { DELPHI_STAMP } from '../../formats/pe/evidence/build-time.ts';
import type {
  BuildTime,
  Manifest,
  Mitigation,
  ProgramEvidence,
  Tls,
  Tool,
  ToolSign,
} from '../../formats/pe/evidence/evidence.ts';
import type { StubId } from '../../formats/pe/stubs/stub-kind.ts';
import { byCode } from './by-code.ts';
import { CAPABILITY_LIMITS, wordCapability, type WordedCapability } from './capabilities.ts';
import { describeDamage } from './damage.ts';
import { stubName } from './stubs.ts';
import { packerName } from './programs.ts';

const COMPILER_NAMES = new Map([
  ['MSVC', 'Microsoft Visual C++'],
  ['MinGW', 'MinGW (GCC)'],
  ['LLVM', 'LLVM (Clang)'],
  ['NativeAOT', '.NET NativeAOT'],
]);

function toolName({ role, name }: Tool): string {
  if (role === 'compiler') return COMPILER_NAMES.get(name) ?? name;
  const phrase = role === 'packer' ? packerName(name) : stubName(name as StubId);
  return phrase.replace(/^an? (.)/, (_, first: string) => first.toUpperCase());
}

const describeSign = byCode<ToolSign>({
  'dotnet-header': 'The file has a .NET header.',
  'native-aot-header': 'The file has the “DNDH” header of .NET code compiled to machine code.',
  'rich-header': 'The file has a Rich header, which only Microsoft’s linker writes.',
  'no-rich-header': 'The file has no Rich header, which Microsoft’s linker would write.',
  'stock-layout': 'The size and layout match the standard program.',
  'stock-version': 'The version information matches too.',
  'packed-code': 'The code is compressed or encrypted.',
  section: ({ name }) => `The file has a section named ${name}.`,
  text: ({ name }) => `The file contains the text "${name}".`,
  import: ({ name }) => `The program imports ${name}.`,
  export: ({ name }) => `The program exports ${name}.`,
  'runtime-text': ({ text, language }) =>
    `The file contains the text "${text}" from the ${language} runtime, so at least part of the program is probably written in ${language}.`,
  linker: ({ version }) => `The linker version is ${version}.`,
  'entry-section': ({ name, access }) => `The program starts in section "${name}" (${access}).`,
  'growing-section': ({ name, rawSize, virtualSize }) =>
    `Section "${name}" grows from ${formatSize(rawSize)} to ${formatSize(virtualSize)} when loaded.`,
  'import-count': ({ count }) => `The program imports ${countOf(count, 'function')}.`,
});

const MITIGATIONS: Record<Mitigation['id'], { name: string; on: string; off: string }> = {
  aslr: {
    name: 'ASLR',
    on: 'The program loads at a random address.',
    off: 'The program loads at the same address each time.',
  },
  'high-entropy': {
    name: '64-bit ASLR',
    on: 'Random addresses use the whole 64-bit range.',
    off: 'The program does not ask for random addresses from the whole 64-bit range.',
  },
  dep: {
    name: 'DEP',
    on: 'Data cannot be run as code. Windows enforces this for all 64-bit programs.',
    off: 'Data can be run as code.',
  },
  cfg: {
    name: 'Control Flow Guard',
    on: 'Indirect calls are checked against a list of valid targets.',
    off: 'Indirect calls are not checked.',
  },
  cookie: {
    name: 'Stack cookie',
    on: 'The program declares Microsoft’s check for stack buffer overruns.',
    off: 'The program does not declare Microsoft’s check for stack buffer overruns.',
  },
  'safe-seh': {
    name: 'SafeSEH',
    on: 'Only listed exception handlers can run.',
    off: 'Any address can run as an exception handler.',
  },
  'shadow-stack': {
    name: 'Shadow stack',
    on: 'The program lets the processor check return addresses (CET).',
    off: 'The program does not ask the processor to check return addresses (CET).',
  },
};

const BUILD_TIMES: Record<BuildTime['kind'], (time: BuildTime) => string> = {
  date: ({ date }) =>
    `The file says that it was built on ${date?.split('T')[0]}. The author can set any date.`,
  hash: ({ stamp }) =>
    `The time stamp (${formatHex(stamp)}) is a hash, not a date. This is normal for reproducible builds.`,
  placeholder: ({ stamp }) =>
    stamp === DELPHI_STAMP
      ? 'The time stamp is the fixed date that older Delphi compilers write.'
      : 'No build time is recorded. This is normal for some compilers.',
  implausible: ({ stamp }) =>
    `The time stamp (${formatHex(stamp)}) is not a realistic date. Reproducible builds put a hash or a constant here.`,
};

/** By a manifest's `privilege`, in lower case. */
const PRIVILEGES = new Map([
  ['asinvoker', 'The program runs with the rights of the user who starts it.'],
  ['highestavailable', 'The program asks for administrator rights if the user has them.'],
  ['requireadministrator', 'The program asks for administrator rights. Installers often do this.'],
]);

const describeManifest = ({ privilege }: Manifest): string =>
  PRIVILEGES.get(privilege?.toLowerCase() ?? '') ?? 'The program asks for no special rights.';

function describeTls({ callbacks }: Tls): string {
  return callbacks.length === 0
    ? 'The program keeps data for each thread, and lists no code to run before its entry point.'
    : `The program runs ${countOf(callbacks.length, 'function')} before its entry point. Compilers often add these. Malware uses them to run before a debugger can stop it.`;
}

type WordedMitigation = Mitigation & { name: string; description: string };
type Summarised<T> = T & { summary: string };

/** A program's evidence as the report has it, with its sentences. */
export interface WordedEvidence extends Omit<ProgramEvidence, 'capabilityLimits'> {
  builtWith: (Tool & { evidence: string })[];
  capabilities: WordedCapability[];
  capabilityLimits: string;
  manifest: Summarised<Manifest> | null;
  tls: Summarised<Tls> | null;
  mitigations: WordedMitigation[];
  buildTime: Summarised<BuildTime>;
  notes: string[];
}

export function wordMitigation({ id, enabled }: Mitigation): WordedMitigation {
  const { name, on, off } = MITIGATIONS[id];
  return { id, name, enabled, description: enabled ? on : off };
}

export function wordEvidence(evidence: ProgramEvidence): WordedEvidence {
  const { manifest, tls, buildTime } = evidence;
  return {
    ...evidence,
    builtWith: evidence.builtWith.map((tool) => ({
      ...tool,
      name: toolName(tool),
      evidence: tool.signs.map(describeSign).join(' '),
    })),
    capabilities: evidence.capabilities.map(wordCapability),
    capabilityLimits: CAPABILITY_LIMITS[evidence.capabilityLimits],
    manifest: manifest && { ...manifest, summary: describeManifest(manifest) },
    tls: tls && { ...tls, summary: describeTls(tls) },
    mitigations: evidence.mitigations.map(wordMitigation),
    buildTime: { ...buildTime, summary: BUILD_TIMES[buildTime.kind](buildTime) },
    notes: evidence.damage.map(describeDamage),
  };
}
