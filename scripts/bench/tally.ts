/** Counts outcomes by name. */
export class Tally {
  private readonly counts = new Map<string, number>();

  add(outcome: string): void {
    this.counts.set(outcome, (this.counts.get(outcome) ?? 0) + 1);
  }

  print(): void {
    for (const [outcome, count] of [...this.counts].sort()) {
      console.log(`${String(count).padStart(6)}  ${outcome}`);
    }
  }
}
