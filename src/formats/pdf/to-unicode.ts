// An embedded font numbers its letters as it likes. Its ToUnicode map says which they are (ISO 32000, 9.10.3).

const MAX_CODES = 65_536;
const SECTION = /beginbf(char|range)([^e]*(?:e(?!ndbf)[^e]*){0,9999})/g;
const CHARACTER = /<(\w+)>\s*<(\w+)>/g;
const RANGE = /<(\w+)>\s*<(\w+)>\s*(?:<(\w+)>|\[([^[\]]*)\])/g;

const numberOf = (digits: string): number => parseInt(digits, 16);
const textOf = (digits: string, step = 0): string =>
  digits.slice(0, 32).replace(/.{1,4}/g, (unit) => String.fromCharCode(numberOf(unit) + step));

/** Returns what turns a string of the font, with one character for each byte, into text. */
export function readToUnicode(map: string): (codes: string) => string {
  const letters = new Map<number, string>();
  let [isWide, room] = [false, MAX_CODES];
  for (const [, kind, body] of map.matchAll(SECTION)) {
    for (const [, first, second, start, listed] of body.matchAll(
      kind === 'char' ? CHARACTER : RANGE,
    )) {
      isWide ||= first.length > 2;
      const [from, to] = [first, kind === 'char' ? first : second].map(numberOf);
      const each = kind === 'char' ? [second] : listed?.match(/\w+/g);
      for (let code = from; code <= to && room-- > 0; code++) {
        letters.set(
          code,
          each ? textOf(each[code - from] ?? '') : textOf(start ?? '', code - from),
        );
      }
    }
  }
  return (codes) =>
    codes.replace(isWide ? /[^]{2}/g : /[^]/g, (code) => {
      const number = isWide ? (code.charCodeAt(0) << 8) | code.charCodeAt(1) : code.charCodeAt(0);
      return letters.get(number) ?? code;
    });
}
