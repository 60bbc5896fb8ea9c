// Gets the bytes of one file inside another, without checking anything.
import type { ByteSource } from '../bytes/byte-source.ts';
import { InputError } from '../common/errors.ts';
import { isChild, contextOf } from '../formats/child.ts';
import type { Child, Context } from '../formats/format.ts';
import { identify } from '../formats/identify.ts';
import { NOT_FOUND_AGAIN } from '../verdict/wording/stages.ts';
import { ScanBudget } from './budget.ts';
import type { Surroundings } from './walk.ts';

/** Finds again the file that the walk met at `route`. */
export async function withChild<T>(
  outermost: { name: string; source: ByteSource },
  route: number[],
  surroundings: Surroundings,
  use: (source: ByteSource) => Promise<T>,
): Promise<T> {
  const budget = new ScanBudget(outermost.source.size);
  async function descend(
    name: string,
    source: ByteSource,
    [wanted, ...rest]: number[],
    context: Context,
    known?: Child['format'],
  ): Promise<T> {
    if (wanted === undefined) return use(source);
    const { file, format } = await identify(name, source, known);
    const reading = await format.read(file, { ...context, onlyChild: wanted });
    const { parts = [] } = reading;
    let index = 0;
    for await (const part of parts) {
      if (!isChild(part) || index++ < wanted) continue;
      const child = await part.open();
      if ('code' in child) break;
      return await descend(
        `${name}/${part.name}`,
        child,
        rest,
        contextOf(part, context, reading),
        part.format,
      );
    }
    throw new InputError(NOT_FOUND_AGAIN);
  }
  return descend(outermost.name, outermost.source, route, { ...surroundings, budget });
}
