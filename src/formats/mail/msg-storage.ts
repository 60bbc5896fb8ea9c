// Reads the properties of one message or attachment in a .msg file ([MS-OXMSG]).
import type { ByteSource } from '../../bytes/byte-source.ts';
import { viewOf, wideText } from '../../bytes/bytes.ts';
import { decoderFor } from '../../bytes/code-page.ts';
import { entryNamed, type CompoundStorage } from '../../bytes/compound-file.ts';
import { MAX_BODY_BYTES, MAX_FIELD_LENGTH } from './limits.ts';
import { ID, TYPE } from './outlook-properties.ts';

export const PROPERTY_TABLE = '__properties_version1.0';
/** The table of small properties has a head, whose size depends on its owner, and then rows. */
export const TABLE_HEAD_BYTES = { message: 32, forwarded: 24, attachment: 8 };
const ROW_BYTES = 16;

const tagOf = (id: number, type: number): number => id * 0x10000 + type;
const nameOf = (id: number, type: number): string =>
  `__substg1.0_${tagOf(id, type).toString(16).padStart(8, '0').toUpperCase()}`;

export class MsgStorage {
  private constructor(
    readonly storage: CompoundStorage,
    private readonly numbers: Map<number, bigint>,
    /** Of its 8-bit texts. */
    readonly codePage: number,
  ) {}

  static async read(
    storage: CompoundStorage,
    headBytes: number,
    outerCodePage: number,
  ): Promise<MsgStorage> {
    const table = entryNamed(storage, PROPERTY_TABLE);
    const rows =
      table?.kind === 'stream' ? await table.open().read(0, MAX_BODY_BYTES) : new Uint8Array();
    const [view, numbers] = [viewOf(rows), new Map<number, bigint>()];
    for (let at = headBytes; at + ROW_BYTES <= rows.length; at += ROW_BYTES) {
      numbers.set(view.getUint32(at, true), view.getBigUint64(at + 8, true));
    }
    const stated = ID.codePage.map((id) => numbers.get(tagOf(id, TYPE.integer))).find(Boolean);
    return new MsgStorage(storage, numbers, stated ? Number(stated & 0xffffn) : outerCodePage);
  }

  number(id: number, type: number): bigint | undefined {
    return this.numbers.get(tagOf(id, type));
  }

  bytes(id: number, type = TYPE.binary): ByteSource | undefined {
    const entry = entryNamed(this.storage, nameOf(id, type));
    return entry?.kind === 'stream' ? entry.open() : undefined;
  }

  object(id: number): CompoundStorage | undefined {
    const entry = entryNamed(this.storage, nameOf(id, TYPE.object));
    return entry?.kind === 'storage' ? entry : undefined;
  }

  /** That of the first id that has one, or empty. */
  async text(ids: number[], maxBytes = 4 * MAX_FIELD_LENGTH): Promise<string> {
    for (const id of ids) {
      const wide = this.bytes(id, TYPE.wideText);
      const bytes = await (wide ?? this.bytes(id, TYPE.narrowText))?.read(0, maxBytes);
      const text = bytes && (wide ? wideText : decoderFor(this.codePage))(bytes);
      if (text) return text.replaceAll('\0', '');
    }
    return '';
  }
}
