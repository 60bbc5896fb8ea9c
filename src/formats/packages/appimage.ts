// AppImages: a small ELF program that mounts the file system behind it, and starts its AppRun.
import { endOf, sliceOf } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import { CONTAINER } from '../bundles/stock.ts';
import { childAt } from '../child.ts';
import { isElf } from '../elf/elf.ts';
import { parseHeader, rangeOf } from '../elf/layout.ts';
import type { Format, InputFile } from '../format.ts';
import { membersAs } from './layers.ts';

const SQUASHFS = 'hsqs';

const endOfRuntime = ({ head }: InputFile): number => endOf(rangeOf(parseHeader(head).sections));

export const appImage: Format = {
  recognise: async (file) =>
    isElf(file.head) &&
    asText(
      await file.source.read(Math.min(endOfRuntime(file), file.source.size), SQUASHFS.length),
    ) === SQUASHFS
      ? { format: 'appimage', type: 'Linux app (AppImage)', role: 'program' }
      : null,
  async read(file, context) {
    const [{ source }, offset] = [file, endOfRuntime(file)];
    return {
      findings: [CONTAINER],
      package: { hooks: [[/^AppRun$/, 'launch']] },
      parts: (async function* () {
        yield childAt('AppImage runtime', source, { offset: 0, size: offset });
        yield* membersAs(sliceOf(source, { offset, size: source.size }), ['squashfs'], context);
      })(),
    };
  },
};
