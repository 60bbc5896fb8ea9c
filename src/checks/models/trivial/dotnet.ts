// A .NET program that uses nothing but text, the console and a message box.
import { KIB } from '../../../common/sizes.ts';
import type { DotnetFacts } from '../../../formats/pe/dotnet/dotnet.ts';
import type { Section } from '../../../formats/pe/sections.ts';

/** Its code, its tables and its constants share one section. */
const MAX_CODE_BYTES = 8 * KIB;
/** The module and one class. Another could stand for a COM object, which needs no reference. */
const MAX_TYPES = 2;
const FRAMEWORK = /^(mscorlib|netstandard|System(\.Console|\.Runtime|\.Windows\.Forms)?)$/;
const HARMLESS_TYPES =
  /^System\.(Console|String|Int32|Math|DateTime|Text\.StringBuilder|Windows\.Forms\.MessageBox)::/;
const HARMLESS_MEMBERS = /^System\.(Object::(\.ctor|ToString)|[\w.]+Attribute::\.ctor)$/;
/** Compilers mark so an assembly that uses pointers. */
const UNSAFE_CODE = 'System.Security.UnverifiableCodeAttribute::.ctor';

const isHarmless = (member: string): boolean =>
  member !== UNSAFE_CODE && (HARMLESS_TYPES.test(member) || HARMLESS_MEMBERS.test(member));

export function isTrivialDotnet(code: Section, facts?: DotnetFacts): boolean {
  if (!facts?.ilOnly || code.rawSize > MAX_CODE_BYTES) return false;
  const { counts, members, references, obfuscation } = facts;
  return (
    counts.pinvokes + counts.resources + obfuscation.length === 0 &&
    counts.types <= MAX_TYPES &&
    references.every(({ name }) => FRAMEWORK.test(name)) &&
    members.length === counts.members &&
    members.every(isHarmless)
  );
}
