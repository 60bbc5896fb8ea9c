// What the tokens in a .NET program's code stand for.
import { bisectRight } from 'd3-array';
import { MAX_ROWS, MAX_TYPE_NESTING } from '../../formats/pe/dotnet/limits.ts';
import type { Metadata } from '../../formats/pe/dotnet/metadata.ts';
import { fullName, ownerOf, referencedType } from '../../formats/pe/dotnet/references.ts';
import { decodeIndex } from '../../formats/pe/dotnet/tables.ts';

/** A token's top byte is the number of its table. */
export const TABLE = {
  typeRef: 1,
  typeDef: 2,
  field: 4,
  method: 6,
  memberRef: 0x0a,
  methodSpec: 0x2b,
  string: 0x70,
};
const ROW = 0xff_ffff;
const [FIELD_LIST, METHOD_LIST] = [4, 5];

export const tokenOf = (table: number, row: number): number => table * (ROW + 1) + row;

export interface Member {
  /** With its namespace. */
  type: string;
  /** Absent where the token is that of the type itself. */
  name?: string;
  /** For a function of a native library. */
  native?: { dll: string; name: string };
}

export const namespaceOf = (type: string): string => /^([^/]*)\./.exec(type)?.[1] ?? '';

/** Such as `System.IO.File::Delete`. Rules write a constructor without its dot. */
export const describeMember = ({ type, name }: Member): string =>
  name === undefined ? type : `${type}::${name.replace(/^\.(?=c?ctor$)/, '')}`;

export class Members {
  /** By the token of the method that declares each. */
  readonly natives = new Map<number, NonNullable<Member['native']>>();
  private readonly known = new Map<number, Member | null>();
  private readonly types: number[][];
  private readonly firstMembers: number[][];
  private readonly enclosing: Map<number, number>;

  constructor(private readonly metadata: Metadata) {
    const { tables } = metadata;
    this.types = tables.rows('TypeDef', MAX_ROWS);
    this.firstMembers = [FIELD_LIST, METHOD_LIST].map((list) => this.types.map((row) => row[list]));
    this.enclosing = new Map(tables.rows('NestedClass', MAX_ROWS) as [number, number][]);
    for (const [, member, name, scope] of tables.rows('ImplMap', MAX_ROWS)) {
      const dll = metadata.string(tables.row('ModuleRef', scope)?.[0] ?? 0);
      const [, row] = decodeIndex('MemberForwarded', member);
      if (metadata.string(name))
        this.natives.set(tokenOf(TABLE.method, row), { dll, name: metadata.string(name) });
    }
  }

  /** A generic method's token gives way to that of the method itself. */
  plainToken(token: number): number {
    const spec =
      token >>> 24 === TABLE.methodSpec && this.metadata.tables.row('MethodSpec', token & ROW);
    if (!spec) return token;
    const [table, row] = decodeIndex('MethodDefOrRef', spec[0]);
    return tokenOf(table === 'MethodDef' ? TABLE.method : TABLE.memberRef, row);
  }

  of(token: number): Member | null {
    if (!this.known.has(token)) this.known.set(token, this.read(this.plainToken(token)));
    return this.known.get(token)!;
  }

  private ownType(row: number, depth = 0): string {
    const [type, outer] = [this.types[row - 1], this.enclosing.get(row)];
    if (!type) return '';
    return outer && depth < MAX_TYPE_NESTING
      ? `${this.ownType(outer, depth + 1)}/${this.metadata.string(type[1])}`
      : fullName(this.metadata, type);
  }

  private read(token: number): Member | null {
    const { metadata } = this;
    const [table, row] = [token >>> 24, token & ROW];
    if (table === TABLE.typeDef) return { type: this.ownType(row) };
    if (table === TABLE.typeRef) return { type: referencedType(metadata, row) ?? '' };
    if (table === TABLE.memberRef) {
      const reference = metadata.tables.row('MemberRef', row);
      return (
        reference && {
          type: ownerOf(metadata, reference[0]) ?? '',
          name: metadata.string(reference[1]),
        }
      );
    }
    if (table !== TABLE.method && table !== TABLE.field) return null;
    const isMethod = table === TABLE.method;
    const definition = metadata.tables.row(isMethod ? 'MethodDef' : 'Field', row);
    return (
      definition && {
        type: this.ownType(bisectRight(this.firstMembers[Number(isMethod)], row)),
        name: metadata.string(definition[isMethod ? 3 : 1]),
        native: this.natives.get(token),
      }
    );
  }
}
