// A .NET program. Each method is one function, of one block.
import { memorySource } from '../../bytes/byte-source.ts';
import { damageOnly } from '../../bytes/damage.ts';
import { Reader } from '../../bytes/reader.ts';
import { readMetadata } from '../../formats/pe/dotnet/dotnet.ts';
import { MAX_ROWS } from '../../formats/pe/dotnet/limits.ts';
import type { Metadata } from '../../formats/pe/dotnet/metadata.ts';
import { Image } from '../../formats/pe/image.ts';
import type { Pe } from '../../formats/pe/parse.ts';
import {
  MAX_INSTRUCTIONS_A_BYTE,
  MAX_STRING_CHARACTERS,
  MIN_STRING_CHARACTERS,
} from '../limits.ts';
import {
  exactly,
  formsOf,
  importFeatures,
  libraryName,
  type Line,
  type Program,
  type Visitor,
} from '../program.ts';
import { codeOf, decodeMethod, type IlInstruction } from './instructions.ts';
import { describeMember, Members, namespaceOf, TABLE, tokenOf, type Member } from './members.ts';

const CALLS = /^(?:call|callvirt|jmp|newobj)$/;
/** These hand a method on, to be called later. */
const POINTS = /^(?:ldftn|ldvirtftn|ldtoken)$/;
const ACCESSOR = /^([gs])et_(.+)/;
const NATIVE_CODE = 3;
const [IL_ONLY, NEEDS_32_BITS] = [1, 2];
/** What a compiler or a bundler adds to the author's own types. */
const ADDED_TYPES =
  /^(?:System|Microsoft)\..*Attribute$|^Costura\.|^<PrivateImplementationDetails>|\.My\.My/;

/** An instruction is known by its method's token and its offset in the method. */
const placeOf = (method: number, offset: number): number => method + offset;

export class ManagedProgram implements Program {
  readonly globals: Program['globals'];
  readonly fileFeatures: Program['fileFeatures'] = [];
  readonly functions: number[] = [];
  readonly entry?: number;
  readonly uncalled: string[];
  isCut: boolean;
  private readonly members: Members;
  private readonly bodies = new Map<number, Uint8Array>();
  private readonly callers = new Map<number, number[]>();

  static async read(pe: Pe, file: Uint8Array): Promise<ManagedProgram> {
    const source = memorySource(file);
    const image = new Image(new Reader(source), pe.sections);
    const { metadata, ...header } = await readMetadata(source, image, pe.directories.clr!);
    return new ManagedProgram(metadata, header, pe, file, image);
  }

  private constructor(
    private readonly metadata: Metadata,
    { flags, entryToken }: { flags: number; entryToken: number },
    { format }: Pe,
    file: Uint8Array,
    image: Image,
  ) {
    const { tables } = metadata;
    this.members = new Members(metadata);
    this.isCut = tables.count('MethodDef') > MAX_ROWS;
    const arch = format === 'PE32+' ? 'amd64' : flags & NEEDS_32_BITS ? 'i386' : 'any';
    // .NET runs on every system.
    const systems = ['windows', 'linux', 'macos', 'android'].map((os): [string, string] => [
      'os',
      os,
    ]);
    this.globals = [['format', 'dotnet'], ['format', 'pe'], ['arch', arch], ...systems];
    if (!(flags & IL_ONLY)) this.fileFeatures.push(['characteristic', 'mixed mode']);

    const used = new Set<number>();
    let bytesLeft = MAX_INSTRUCTIONS_A_BYTE * file.length;
    tables.rows('MethodDef', MAX_ROWS).forEach(([address, kind], i) => {
      const [method, offset] = [tokenOf(TABLE.method, i + 1), image.locate(address)];
      if (
        address === 0 ||
        kind & NATIVE_CODE ||
        typeof offset !== 'number' ||
        offset + 12 > file.length
      )
        return;
      const code = codeOf(file.subarray(offset));
      this.isCut ||= (bytesLeft -= code.length) < 0;
      if (bytesLeft < 0) return;
      this.bodies.set(method, code);
      this.functions.push(method);
      for (const { name, token } of this.instructionsOf(method)) {
        if (token === undefined || !(CALLS.test(name) || POINTS.test(name))) continue;
        const callee = this.members.plainToken(token);
        used.add(callee);
        if (CALLS.test(name) && !this.callers.get(callee)?.push(method))
          this.callers.set(callee, [method]);
      }
    });
    if (this.bodies.has(entryToken)) this.entry = entryToken;
    const natives = [...this.members.natives];
    const called = new Set(
      natives.filter(([token]) => used.has(token)).map(([, { name }]) => name),
    );
    // Code that was not read may call any of them.
    const isWhole = !this.isCut && flags & IL_ONLY;
    this.uncalled = [...new Set(natives.map(([, { name }]) => name))].filter(
      (name) => isWhole && !called.has(name),
    );
    this.addFileFeatures();
  }

  nameOf(method: number): string | undefined {
    const member = this.members.of(method);
    return member ? describeMember(member) : undefined;
  }

  isRuntime(method: number): boolean {
    return ADDED_TYPES.test(this.members.of(method)?.type ?? '');
  }

  visit(method: number, visitor: Visitor): void {
    for (const { offset, name, token, value } of this.instructionsOf(method)) {
      if (value !== undefined && name.startsWith('ldc.'))
        visitor.feature('number', typeof value === 'bigint' ? exactly(value) : value);
      const text = this.stringOf(token);
      if (text.length >= MIN_STRING_CHARACTERS) visitor.text(text);
      const member = token !== undefined && !POINTS.test(name) && this.members.of(token);
      if (member) visitMember(name, member, visitor);
      if (token !== undefined && CALLS.test(name)) {
        visitor.feature('characteristic', 'calls from', token);
        if (token === method) visitor.feature('characteristic', 'recursive call');
      }
      visitor.endInstruction(placeOf(method, offset));
    }
    visitor.endBlock(method);
    for (const caller of this.callers.get(method) ?? [])
      visitor.feature('characteristic', 'calls to', caller);
  }

  list(method: number): Line[] {
    const instructions = this.instructionsOf(method);
    const leaders = new Set(instructions.flatMap(({ targets = [] }) => targets));
    const labelOf = (offset: number): string => `IL_${offset.toString(16).padStart(4, '0')}`;
    return instructions.map(({ offset, name, token, value, targets }): Line => {
      const [member, text] = [token !== undefined && this.members.of(token), this.stringOf(token)];
      const callee = token === undefined ? -1 : this.members.plainToken(token);
      const operand = text
        ? JSON.stringify(text)
        : member
          ? describeMember(member)
          : targets?.slice(0, 16).map(labelOf).join(', ');
      return {
        address: placeOf(method, offset),
        label: labelOf(offset),
        text: `${name} ${operand ?? (/\.m?\d$/.test(name) ? '' : (value ?? ''))}`.trim(),
        note:
          member && member.native
            ? `${libraryName(member.native.dll)}.${member.native.name}`
            : undefined,
        callee: this.bodies.has(callee) ? callee : undefined,
        startsBlock: leaders.has(offset),
      };
    });
  }

  private stringOf(token = 0): string {
    return token >>> 24 === TABLE.string
      ? this.metadata.userString(token & 0xff_ffff, MAX_STRING_CHARACTERS)
      : '';
  }

  private instructionsOf(method: number): IlInstruction[] {
    const instructions: IlInstruction[] = [];
    try {
      decodeMethod(this.bodies.get(method) ?? new Uint8Array(), instructions);
    } catch (error) {
      damageOnly(error);
    }
    return instructions;
  }

  private addFileFeatures(): void {
    const { fileFeatures, members, metadata } = this;
    const all = (table: number, name: string): Member[] =>
      Array.from(
        { length: Math.min(metadata.tables.count(name), MAX_ROWS) },
        (_, i) => members.of(tokenOf(table, i + 1)) ?? [],
      ).flat();
    for (const { type } of [...all(TABLE.typeDef, 'TypeDef'), ...all(TABLE.typeRef, 'TypeRef')])
      fileFeatures.push(['class', type], ['namespace', namespaceOf(type)]);
    for (const member of all(TABLE.memberRef, 'MemberRef'))
      fileFeatures.push(['import', describeMember(member)]);
    for (const member of all(TABLE.method, 'MethodDef'))
      fileFeatures.push(['function-name', describeMember(member)]);
    for (const { dll, name } of members.natives.values())
      fileFeatures.push(...importFeatures(dll, name));
  }
}

function visitMember(opcode: string, member: Member, visitor: Visitor): void {
  const { type, name, native } = member;
  if (native) {
    for (const form of formsOf(native.name)) visitor.feature('api', form);
    return visitor.feature('characteristic', 'unmanaged call');
  }
  visitor.feature('class', type);
  visitor.feature('namespace', namespaceOf(type));
  if (name === undefined) return;
  const [, verb, property = name] = ACCESSOR.exec(name) ?? [];
  if (!verb && CALLS.test(opcode)) return visitor.feature('api', describeMember(member));
  const writes = verb ? verb === 's' : opcode.startsWith('st');
  visitor.feature('property', `${type}::${property}`);
  visitor.feature(writes ? 'property/write' : 'property/read', `${type}::${property}`);
}
