// A program of x86 or x64 code.
import { memorySource } from '../../bytes/byte-source.ts';
import type { Pe } from '../../formats/pe/parse.ts';
import { MAX_FUNCTIONS, MAX_HOPS, MAX_INSTRUCTIONS_A_BYTE } from '../limits.ts';
import { libraryName, type Line, type Program, type Visitor } from '../program.ts';
import { Decoder, type IcedLibrary, type Instruction } from './decoder.ts';
import { textOf, visitFunction, type Surroundings } from './features.ts';
import { findFunctions, type Functions } from './find-functions.ts';
import { Memory } from './memory.ts';
import { readCodeTables, type CodeTables } from './tables.ts';
import { blocksOf, trace, type Block, type Ends, type Traced } from './trace.ts';

const NOTHING: Traced = {
  instructions: [],
  jumps: new Map(),
  cases: 0,
  isBroken: true,
  isCut: true,
};
/** The packages of Go's own library have no dot before their first slash, and nor has the author's `main`. */
const GO_AUTHORS = /^main\.|^(?!golang\.org\/x\/)[^/]*\.[^/]*\//;

export class NativeProgram implements Program, Surroundings {
  readonly globals: Program['globals'];
  readonly fileFeatures: Program['fileFeatures'];
  readonly functions: number[];
  readonly entry?: number;
  readonly uncalled = [];
  readonly isGo: boolean;
  isCut = false;
  private readonly found: Functions;
  private readonly thunks = new Map<number, ReturnType<Surroundings['importAt']>>();
  private instructionsLeft: number;

  static async read(pe: Pe, file: Uint8Array, iced: IcedLibrary): Promise<NativeProgram> {
    const memory = new Memory(pe, file);
    const tables = await readCodeTables(memorySource(file), pe, memory);
    return new NativeProgram(memory, tables, new Decoder(iced, memory), file.length);
  }

  private constructor(
    readonly memory: Memory,
    private readonly tables: CodeTables,
    private readonly decoder: Decoder,
    fileSize: number,
  ) {
    this.instructionsLeft = MAX_INSTRUCTIONS_A_BYTE * fileSize;
    this.isGo = tables.isGo;
    const arch = memory.pointerBytes === 8 ? 'amd64' : 'i386';
    this.globals = Object.entries({ format: 'pe', os: 'windows', arch });
    this.fileFeatures = tables.forwarded.flatMap((name) => [
      ['export', name.replace(/^.*\./, (library) => library.toLowerCase())],
      ['characteristic', 'forwarded export'],
    ]);
    this.found = findFunctions(memory, tables, (start, ends) => this.traceWithinLimit(start, ends));
    this.isCut ||= this.found.starts.size >= MAX_FUNCTIONS;
    const main =
      [...tables.names].find(([, name]) => name === 'main.main')?.[0] ?? tables.starts[0];
    if (this.found.starts.has(main)) this.entry = memory.base + main;
    this.functions = [...this.found.starts]
      .filter((start) => !this.importAt(start))
      .sort((a, b) => a - b)
      .map((start) => memory.base + start);
  }

  free(): void {
    this.decoder.free();
  }

  nameOf(address: number): string | undefined {
    return this.tables.names.get(address - this.memory.base);
  }

  isRuntime(address: number): boolean {
    const [name, { goModule }] = [this.nameOf(address) ?? '', this.tables];
    const isInModule = [`${goModule}/`, `${goModule}.`].some((start) => name.startsWith(start));
    return this.isGo && !isInModule && !GO_AUTHORS.test(name);
  }

  /** A thunk is a function that only jumps to another. */
  importAt(address: number): ReturnType<Surroundings['importAt']> {
    if (this.thunks.has(address)) return this.thunks.get(address);
    let at: number | undefined = address;
    for (
      let hops = 0;
      hops < MAX_HOPS && at !== undefined && !this.tables.imports.has(at);
      hops++
    ) {
      const first: Instruction | undefined =
        this.memory.codeSectionAt(at) && this.decoder.decode(at);
      at = first?.flow === 'jump' ? first.target : undefined;
    }
    return this.thunks.set(address, this.tables.imports.get(at ?? -1)).get(address);
  }

  visit(address: number, visitor: Visitor): void {
    const { base } = this.memory;
    const start = address - base;
    const blocks = blocksOf(this.traceWithinLimit(start, this.endsOf(start)));
    visitFunction(start, blocks, this, visitor);
    for (const caller of this.found.callers.get(start) ?? [])
      visitor.feature('characteristic', 'calls to', base + caller);
  }

  list(address: number): Line[] {
    const start = address - this.memory.base;
    const traced = trace(this.decoder, this.memory, start, this.endsOf(start));
    // The reader may visit this function again, to mark its lines.
    this.instructionsLeft = Math.max(this.instructionsLeft, traced.instructions.length + 1);
    return blocksOf(traced).flatMap((block) => this.linesOf(block, start));
  }

  private readonly isStart = (address: number): boolean => this.found.isStart[address] === 1;

  /**
   * Compilers split off parts of a function, which it jumps to and nothing calls. Such a part, or an
   * exception handler, jumps back into code that is not its own.
   */
  private endsOf(start: number): Ends {
    const isUnwound = this.memory.pointerBytes === 8;
    return (address, isJump) =>
      this.isStart(address)
        ? !isJump || this.found.callers.has(address) || this.tables.names.has(address)
        : isUnwound && address < start;
  }

  private traceWithinLimit(start: number, ends: Ends): Traced {
    const traced =
      this.instructionsLeft > 0 ? trace(this.decoder, this.memory, start, ends) : NOTHING;
    this.instructionsLeft -= traced.instructions.length + traced.cases;
    this.isCut ||= traced.isCut;
    return traced;
  }

  private linesOf({ instructions }: Block, start: number): Line[] {
    const { memory } = this;
    return instructions.map(({ address, operands, target, flow }, i): Line => {
      const pointer = operands.find((operand) => operand.address !== undefined);
      const reached = flow === 'next' ? pointer?.address : target;
      const imported = reached !== undefined && this.importAt(reached);
      const callee =
        !imported && reached !== undefined && reached !== start && this.isStart(reached)
          ? memory.base + reached
          : undefined;
      const text =
        pointer &&
        flow === 'next' &&
        callee === undefined &&
        textOf(pointer, instructions[i + 1], this);
      return {
        address: memory.base + address,
        text: this.decoder.format(address),
        note: imported
          ? `${libraryName(imported.dll)}.${imported.name}`
          : text
            ? JSON.stringify(text)
            : (callee && this.nameOf(callee)) || undefined,
        callee,
        startsBlock: i === 0,
      };
    });
  }
}
