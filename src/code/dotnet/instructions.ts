// Decodes the body of a .NET method (ECMA-335, II.25.4 and III).
import { Cursor } from '../../bytes/cursor.ts';
import { MAX_FUNCTION_INSTRUCTIONS } from '../limits.ts';

const numbered = (name: string, count: number): string =>
  Array.from({ length: count }, (_, i) => `${name}.${i}`).join(' ');
const each = (name: string, endings: string, operand = ''): string =>
  endings.replace(/\S+/g, `${name}$&${operand}`);
const unused = (count: number): string => Array(count).fill('-').join(' ');
const BRANCHES = 'br brfalse brtrue beq bge bgt ble blt bne.un bge.un bgt.un ble.un blt.un';
const LOADED = 'i1 u1 i2 u2 i4 u4 i8 i r4 r8 ref';

/**
 * By their first byte, and from 256 on by the byte after FE. Behind a colon is the operand: its size
 * in bytes, `t` for a token, `f` or `d` for a fraction, `b` or `B` for a branch, or `s` for a table.
 */
const OPCODES = `
  nop break ${numbered('ldarg', 4)} ${numbered('ldloc', 4)} ${numbered('stloc', 4)}
  ${each('', 'ldarg ldarga starg ldloc ldloca stloc', '.s:1')} ldnull ldc.i4.m1 ${numbered('ldc.i4', 9)}
  ldc.i4.s:1 ldc.i4:4 ldc.i8:8 ldc.r4:f ldc.r8:d - dup pop jmp:t call:t calli:t ret
  ${each('', BRANCHES, '.s:b')} ${each('', BRANCHES, ':B')} switch:s
  ${each('ldind.', LOADED)} ${each('stind.', 'ref i1 i2 i4 i8 r4 r8')}
  add sub mul div div.un rem rem.un and or xor shl shr shr.un neg not ${each('conv.', 'i1 i2 i4 i8 r4 r8 u4 u8')}
  ${each('', 'callvirt cpobj ldobj ldstr newobj castclass isinst', ':t')} conv.r.un - - unbox:t throw
  ${each('', 'ldfld ldflda stfld ldsfld ldsflda stsfld stobj', ':t')}
  ${each('conv.ovf.', 'i1 i2 i4 i8 u1 u2 u4 u8 i u', '.un')} box:t newarr:t ldlen ldelema:t
  ${each('ldelem.', LOADED)} ${each('stelem.', 'i i1 i2 i4 i8 r4 r8 ref')} ldelem:t stelem:t unbox.any:t
  ${unused(13)} ${each('conv.ovf.', 'i1 u1 i2 u2 i4 u4 i8 u8')} ${unused(7)} refanyval:t ckfinite - - mkrefany:t
  ${unused(9)} ldtoken:t conv.u2 conv.u1 conv.i conv.ovf.i conv.ovf.u add.ovf add.ovf.un mul.ovf mul.ovf.un
  sub.ovf sub.ovf.un endfinally leave:B leave.s:b stind.i conv.u ${unused(31)}
  arglist ceq cgt cgt.un clt clt.un ldftn:t ldvirtftn:t - ${each('', 'ldarg ldarga starg ldloc ldloca stloc', ':2')}
  localloc - endfilter unaligned.:1 volatile. tail. initobj:t constrained.:t cpblk initblk no.:1 rethrow -
  sizeof:t refanytype readonly.`
  .trim()
  .split(/\s+/)
  .map((opcode) => opcode.split(':'));
const TWO_BYTES = 0xfe;
const TINY_HEADER = 2;

export interface IlInstruction {
  /** From the start of the method's code. */
  offset: number;
  name: string;
  token?: number;
  value?: number | bigint;
  targets?: number[];
}

function readOperand(code: Cursor, kind: string): Omit<IlInstruction, 'offset' | 'name'> {
  const int8 = (): number => (code.uint8() << 24) >> 24;
  if (kind === 't') return { token: code.uint32() };
  if (kind === 'b' || kind === 'B')
    return { targets: [(kind === 'b' ? int8() : code.uint32() | 0) + code.offset] };
  if (kind === 's') {
    const table = new Cursor(code.bytes(4 * code.uint32()));
    return {
      targets: Array.from({ length: table.left / 4 }, () => (table.uint32() | 0) + code.offset),
    };
  }
  if (kind === '8')
    return { value: BigInt.asIntN(64, BigInt(code.uint32()) | (BigInt(code.uint32()) << 32n)) };
  if (kind === 'f') return { value: new Float32Array(Uint32Array.of(code.uint32()).buffer)[0] };
  if (kind === 'd') return { value: code.float64() };
  return { value: kind === '1' ? int8() : kind === '2' ? code.uint16() : code.uint32() | 0 };
}

/** The bytes of a method's code, from the start of its header on. */
export function codeOf(body: Uint8Array): Uint8Array {
  const header = new Cursor(body);
  if ((body[0] & 3) === TINY_HEADER) return header.upTo(header.uint8() >> 2);
  const [flags, , size] = [header.uint16(), header.uint16(), header.uint32()];
  return body.subarray(4 * (flags >> 12), 4 * (flags >> 12) + size);
}

/** Adds to `instructions` as it goes, so that damage further on keeps what came before it. */
export function decodeMethod(bytes: Uint8Array, instructions: IlInstruction[]): void {
  const code = new Cursor(bytes);
  while (code.left > 0 && instructions.length < MAX_FUNCTION_INSTRUCTIONS) {
    const [offset, first] = [code.offset, code.uint8()];
    const [name, kind] = OPCODES[first === TWO_BYTES ? 256 + code.uint8() : first] ?? ['-'];
    if (name === '-') return;
    const implied = /^ldc\.i4\.(m?)(\d)$/.exec(name);
    const operand = implied
      ? { value: implied[1] ? -1 : Number(implied[2]) }
      : kind && readOperand(code, kind);
    instructions.push({ offset, name, ...operand });
  }
}
