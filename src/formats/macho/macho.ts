// Programs and libraries for macOS.
import { DamageError } from '../../bytes/damage.ts';
import { concludeApple } from '../apple/code-signature.ts';
import type { Format } from '../format.ts';
import { readNative } from '../native/program.ts';
import { isThin, isUniversal } from './layout.ts';
import { checkSlices } from './signature.ts';

export const isMachO = (head: Uint8Array): boolean => isThin(head) || isUniversal(head);

export const machO: Format = {
  recognise: ({ head }) =>
    isMachO(head)
      ? {
          format: 'macho',
          type: `macOS program (Mach-O${isThin(head) ? '' : ', universal'})`,
          role: 'program',
        }
      : null,

  async read({ source, head }, context) {
    const { slices, fault } = await checkSlices(source, head);
    if (slices.length === 0) throw new DamageError('bad-header');
    const reading = await readNative(
      slices.map(({ program }) => program),
      context,
    );
    const signature = concludeApple(slices.map((slice) => slice.signature?.detail ?? null));
    const apple = slices.findLast((slice) => slice.signature?.facts)?.signature?.facts;
    if (!signature.trusted) reading.findings!.push({ code: 'no-model', isMissing: false });
    if (fault) reading.gaps!.push({ code: 'damaged', fault: 'unlisted-data' });
    return { ...reading, signature, facts: { ...(apple && { apple }), ...reading.facts } };
  },
};
