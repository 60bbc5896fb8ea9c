// What the rules need to know of a program, whether its code is x86 or .NET.

/** Is told the features of one function, in the names of capa's rule format. */
export interface Visitor {
  /** `at` is where it counts, if that is not the current instruction. */
  feature(kind: string, value: string | number, at?: number): void;
  /** A string that the instruction uses. */
  text(text: string): void;
  /** The data that the instruction points to. */
  data(bytes: Uint8Array, offset: number): void;
  stackString(text: string, at: number): void;
  endInstruction(address: number): void;
  endBlock(address: number): void;
}

export interface Line {
  address: number;
  /** Where the address is not what a reader is shown. */
  label?: string;
  text: string;
  /** The function or the string that it uses. */
  note?: string;
  /** A function of the same program that it calls. */
  callee?: number;
  startsBlock?: boolean;
}

/** A function is known by its virtual address, or in .NET by its method's token. */
export interface Program {
  /** What holds everywhere: its format, its system and its processor. */
  globals: [kind: string, value: string][];
  fileFeatures: [kind: string, value: string][];
  functions: number[];
  /** The function that runs first. */
  entry?: number;
  /** It has more code than the limits allow. */
  readonly isCut: boolean;
  nameOf(address: number): string | undefined;
  /** Whether the file shows that the language's runtime, and not the author, brought it. */
  isRuntime(address: number): boolean;
  visit(address: number, visitor: Visitor): void;
  list(address: number): Line[];
  /** The native functions that a .NET program declares and never calls. */
  uncalled: string[];
  free?(): void;
}

/** Windows has many functions in two forms, such as CreateFileA and CreateFileW. */
export const formsOf = (name: string): string[] =>
  /^[^#]+[AW]$/.test(name) ? [name, name.slice(0, -1)] : [name];

export const libraryName = (dll: string): string => dll.toLowerCase().replace(/\.(?:dll|drv)$/, '');

/** A rule may name an import with its library or without it. */
export const importFeatures = (dll: string, name: string): [string, string][] =>
  formsOf(name)
    .flatMap((form) => [form, `${libraryName(dll)}.${form}`])
    .map((form) => ['import', form]);

/** Numbers beyond 2^53 would lose their last digits. */
export const exactly = (value: bigint): string | number =>
  value <= Number.MAX_SAFE_INTEGER ? Number(value) : String(value);
