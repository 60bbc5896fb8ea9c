// Follows a page's drawing commands just far enough to see its filled shapes and where its text stands (ISO 32000, 8 and 9).

type Matrix = number[];
export type Point = [x: number, y: number];

export interface Shape {
  /** Curves are taken as straight lines. */
  outlines: Point[][];
  /** From 0 for black to 255 for white. */
  level: number;
  isEvenOdd: boolean;
}

export interface Drawing {
  shapes: Shape[];
  /** `codes` has one character for each byte, in the numbering of the named font. */
  texts: { at: Point; codes: string; font: string }[];
}

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const MAX_OPERANDS = 4096;
const MAX_OPERAND_CHARACTERS = 4096;
const MAX_POINTS = 500_000;
const MAX_TEXTS = 50_000;
const MAX_SAVED_STATES = 256;
/** In thousandths of the font's size. */
const WORD_GAP = 200;
/** A number, an operator, a string of either kind, a name or a comment. */
const TOKEN =
  /([-+]?[\d.]{1,40})|([A-Za-z'"][A-Za-z*\d]{0,9})|\(((?:\\[^]|[^\\()]){0,4096})\)|<([\da-fA-F\s]{0,4096})>|\/[^\s/[\]()<>]{0,200}|%.{0,999}/g;
const INLINE_PICTURE_END = /\sEI\b/g;

const times = ([a, b, c, d, e, f]: Matrix, m: Matrix): Matrix => [
  a * m[0] + b * m[2],
  a * m[1] + b * m[3],
  c * m[0] + d * m[2],
  c * m[1] + d * m[3],
  e * m[0] + f * m[2] + m[4],
  e * m[1] + f * m[3] + m[5],
];

function levelOf(colour: number[]): number {
  const [first = 0, second = first, third = first, black] = colour;
  const mean = 0.3 * first + 0.59 * second + 0.11 * third;
  return Math.round(255 * Math.min(1, Math.max(0, black === undefined ? mean : 1 - mean - black)));
}

const unescaped = (text: string): string =>
  text.replace(/\\(?:([0-7]{1,3})|([^]))/g, (_, octal, character) =>
    octal ? String.fromCharCode(parseInt(octal, 8)) : character,
  );

const fromHex = (digits: string): string =>
  digits.replace(/\s/g, '').replace(/..?/g, (pair) => String.fromCharCode(parseInt(pair, 16)));

class Painter {
  readonly drawing: Drawing = { shapes: [], texts: [] };
  private state = { matrix: IDENTITY, fill: 0, stroke: 0, lineWidth: 1, leading: 0, font: '' };
  private readonly saved: (typeof this.state)[] = [];
  private path: Point[][] = [];
  private points = 0;
  private line = IDENTITY;
  /** The last text goes on where no command has moved on since. */
  private isContinued = false;

  run(operator: string, numbers: number[], text: string): void {
    const { state } = this;
    const [x, y] = numbers.slice(-2);
    switch (operator) {
      case 'q':
        return void (this.saved.length < MAX_SAVED_STATES && this.saved.push({ ...state }));
      case 'Q':
        return void (this.state = this.saved.pop() ?? state);
      case 'cm':
        return void (numbers.length === 6 && (state.matrix = times(numbers, state.matrix)));
      case 'g':
      case 'rg':
      case 'k':
      case 'sc':
      case 'scn':
        return void (state.fill = levelOf(numbers));
      case 'G':
      case 'RG':
      case 'K':
      case 'SC':
      case 'SCN':
        return void (state.stroke = levelOf(numbers));
      case 'w':
        return void (state.lineWidth = numbers[0]);
      case 'm':
        return this.startOutline([x, y]);
      case 'l':
      case 'c':
      case 'v':
      case 'y':
        return void (++this.points < MAX_POINTS && this.path.at(-1)?.push([x, y]));
      case 're': {
        const [left, bottom] = numbers;
        return this.startOutline(
          [left, bottom],
          [left + x, bottom],
          [left + x, bottom + y],
          [left, bottom + y],
        );
      }
      case 'f':
      case 'F':
      case 'f*':
      case 'B':
      case 'B*':
      case 'b':
      case 'b*':
        return this.paint(this.path, state.fill, operator.endsWith('*'));
      case 'S':
      case 's':
        return this.paint(
          this.path.flatMap((outline) => this.barOf(outline)),
          state.stroke,
          false,
        );
      case 'n':
        return void (this.path = []);
      default:
        return this.runText(operator, numbers, text);
    }
  }

  private runText(operator: string, numbers: number[], text: string): void {
    const { state, drawing } = this;
    const moveTo = (line: Matrix): void => void ([this.line, this.isContinued] = [line, false]);
    const moveBy = (x: number, y: number): void => moveTo(times([1, 0, 0, 1, x, y], this.line));
    if (operator === 'BT') moveTo(IDENTITY);
    else if (operator === 'Tm' && numbers.length === 6) moveTo(numbers);
    else if (operator === 'TL') state.leading = numbers[0];
    else if (operator === 'Td' || operator === 'TD') moveBy(numbers[0], numbers[1]);
    else if (operator === 'T*' || operator === "'") moveBy(0, -state.leading);
    else if (operator === 'Tf') [state.font, this.isContinued] = [text, false];
    if (operator === 'TD') state.leading = -numbers[1];
    if (!['Tj', 'TJ', "'"].includes(operator) || drawing.texts.length >= MAX_TEXTS) return;
    if (this.isContinued) drawing.texts.at(-1)!.codes += text;
    else
      drawing.texts.push({
        at: times(this.line, state.matrix).slice(4) as Point,
        codes: text,
        font: state.font,
      });
    this.isContinued = true;
  }

  private startOutline(...points: Point[]): void {
    if ((this.points += points.length) < MAX_POINTS) this.path.push(points);
  }

  /** Some libraries draw each row of a code as thick lines. */
  private barOf([from, to, more]: Point[]): Point[][] {
    if (!to || more || from[1] !== to[1]) return [];
    const [top, bottom] = [from[1] + this.state.lineWidth / 2, from[1] - this.state.lineWidth / 2];
    return [
      [
        [from[0], bottom],
        [to[0], bottom],
        [to[0], top],
        [from[0], top],
      ],
    ];
  }

  private paint(path: Point[][], level: number, isEvenOdd: boolean): void {
    const [a, b, c, d, e, f] = this.state.matrix;
    const outlines = path.map((outline) =>
      outline.map(([x, y]): Point => [a * x + c * y + e, b * x + d * y + f]),
    );
    if (outlines.length > 0) this.drawing.shapes.push({ outlines, level, isEvenOdd });
    this.path = [];
  }
}

export function readDrawing(content: string): Drawing {
  const painter = new Painter();
  const tokens = new RegExp(TOKEN);
  let [numbers, text, name] = [[] as number[], '', ''];
  for (let token; (token = tokens.exec(content));) {
    const [whole, number, operator, string, digits] = token;
    if (whole[0] === '/') name = whole.slice(1);
    // TeX and others move on by a word's gap in place of a space.
    if (text && Number(number) < -WORD_GAP && text.at(-2) !== '\0') text += ' ';
    if (number && numbers.length < MAX_OPERANDS) numbers.push(Number(number));
    else if (operator === 'ID') {
      INLINE_PICTURE_END.lastIndex = tokens.lastIndex;
      tokens.lastIndex = INLINE_PICTURE_END.exec(content)?.index ?? content.length;
    } else if (operator) {
      painter.run(operator, numbers, operator === 'Tf' ? name : text);
      [numbers, text] = [[], ''];
    } else if (text.length < MAX_OPERAND_CHARACTERS)
      text += string ? unescaped(string) : fromHex(digits ?? '');
  }
  return painter.drawing;
}
