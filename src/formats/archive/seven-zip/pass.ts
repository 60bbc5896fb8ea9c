// One pass of `7z x -so` over an archive, cut into its members.
import { STDOUT } from './job.ts';
import type { SevenZipCommand, Ending, Run, Unpacker } from './unpacker.ts';

/** Members' bytes go to one stream, and each one's name and errors to the other. */
const EXTRACT = ['x', '-so', '-bb1', '-bso2', '-bse2', '-bd'];
const NAME_LINE = '- ';
const ERROR_LINE = /^ERROR: (.+?) : /;

export class Pass {
  /** What 7-Zip said went wrong with the current member, such as "CRC Failed". */
  error: string | null = null;
  ending: Ending | null = null;
  private readonly run: Run;
  private readonly decoder = new TextDecoder();
  private text = '';
  private isInComment = false;
  private comingName: string | null = null;

  constructor(unpacker: Unpacker, command: SevenZipCommand) {
    this.run = unpacker.run({ ...command, args: [...EXTRACT, ...command.args] });
  }

  /** Moves to the next member, once the current one's bytes are all taken. Null at the end. */
  async nextName(): Promise<string | null> {
    while (await this.nextBytes());
    const name = this.comingName;
    this.comingName = this.error = null;
    return name;
  }

  /** They last until the next call. Null at the end of the current member. */
  async nextBytes(): Promise<Uint8Array | null> {
    while (this.comingName === null) {
      const lineEnd = this.text.indexOf('\n');
      if (lineEnd >= 0) {
        this.readLine(this.text.slice(0, lineEnd));
        this.text = this.text.slice(lineEnd + 1);
        continue;
      }
      if (this.ending) break;
      const { done, value } = await this.run.next();
      if (done) this.ending = value;
      else if (value.stream === STDOUT) return value.bytes;
      else this.text += this.decoder.decode(value.bytes, { stream: true });
    }
    return null;
  }

  /** Whether 7-Zip got past the current member, and so has checked it. */
  get isPast(): boolean {
    return this.comingName !== null || this.ending === 'finished';
  }

  async close(): Promise<void> {
    this.ending ??= 'broke-off';
    this.comingName = null;
    this.text = '';
    await this.run.return('broke-off');
  }

  private readLine(line: string): void {
    if (line === '{' || line === '}') this.isInComment = line === '{';
    else if (this.isInComment) return;
    else if (line.startsWith(NAME_LINE)) this.comingName = line.slice(NAME_LINE.length);
    else this.error ??= ERROR_LINE.exec(line)?.[1] ?? null;
  }
}
