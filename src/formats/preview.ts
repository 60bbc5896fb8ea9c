// Collects the start of the text that a file shows to its reader.

export const MAX_PREVIEW_CHARACTERS = 20_000;

export class Preview {
  private text = '';

  get isFull(): boolean {
    return this.text.length > MAX_PREVIEW_CHARACTERS;
  }

  add(text: string): void {
    if (!this.isFull) this.text += text.slice(0, MAX_PREVIEW_CHARACTERS + 1);
  }

  /** For markup, in which any run of blanks shows as one. */
  addWords(text: string): void {
    if (this.isFull) return;
    const followsWord = /\S/.test(this.text.slice(-1));
    if (followsWord || /\S/.test(text)) this.add(text.replace(/\s+/g, ' '));
  }

  endLine(): void {
    if (!this.text.endsWith('\n')) this.add('\n');
  }

  toString(): string {
    return this.text.replace(/ ?\n ?/g, '\n').trim();
  }
}
