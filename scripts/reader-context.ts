// What a format's reader needs when a script calls it without a scan.
import { threadUnpacker } from '../src/cli/thread-unpacker.ts';
import type { Context } from '../src/formats/format.ts';
import { ScanBudget } from '../src/scan/budget.ts';

export function readerContext(fileSize: number, passwords: string[] = []): Context {
  return { budget: new ScanBudget(fileSize), passwords, unpacker: threadUnpacker };
}
