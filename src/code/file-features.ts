// The features of a program's file as a whole: its strings, its tables and the programs inside it.
import { asText, viewOf } from '../bytes/bytes.ts';
import type { Pe } from '../formats/pe/parse.ts';
import { MAX_STRING_CHARACTERS } from './limits.ts';
import { importFeatures, type Program } from './program.ts';

const RUN = `{4,${MAX_STRING_CHARACTERS}}`;
const RUNS = [new RegExp(`[\\t -~]${RUN}`, 'g'), new RegExp(`(?:[\\t -~]\\0)${RUN}`, 'g')];
const [M, Z, PE_MARK, POINTER_TO_HEADER] = [0x4d, 0x5a, 0x4550, 0x3c];

export function* stringsIn(bytes: Uint8Array): Generator<[string, number]> {
  const text = asText(bytes);
  for (const runs of RUNS) {
    for (const { 0: run, index } of text.matchAll(runs))
      yield [run[1] === '\0' ? run.replaceAll('\0', '') : run, index];
  }
}

/** As they are, or with every byte changed by XOR with one key. */
function countEmbeddedPrograms(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  let count = 0;
  for (let at = 1; at + POINTER_TO_HEADER + 4 <= bytes.length; at++) {
    if ((bytes[at] ^ bytes[at + 1]) !== (M ^ Z)) continue;
    const key = (bytes[at] ^ M) * 0x0101_0101;
    const header = at + ((view.getUint32(at + POINTER_TO_HEADER, true) ^ key) >>> 0);
    if (header + 4 <= bytes.length && (view.getUint32(header, true) ^ key) === PE_MARK) count++;
  }
  return count;
}

/** The import table gives a function that is imported by number as `ord17`. */
export const asRulesNameIt = (name: string): string => name.replace(/^ord(?=\d+$)/, '#');

export function tableFeatures(pe: Pe, bytes: Uint8Array): Program['fileFeatures'] {
  return [
    ...pe.imports.flatMap(({ dll, functions }) =>
      functions.flatMap((name) => importFeatures(dll, asRulesNameIt(name))),
    ),
    ...pe.exports.map((name): [string, string] => ['export', name]),
    ...pe.sections.map(({ name }): [string, string] => ['section', name]),
    ...Array<[string, string]>(countEmbeddedPrograms(bytes)).fill([
      'characteristic',
      'embedded pe',
    ]),
  ];
}
