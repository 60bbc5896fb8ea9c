// Office's old formats, and its encrypted new ones, which are all compound files.
import {
  CutShortError,
  entryNamed,
  isCompoundFile,
  readCompoundFile,
} from '../../bytes/compound-file.ts';
import { DamageError } from '../../bytes/damage.ts';
import type { DocumentKind } from '../document/codes.ts';
import { readDocument } from '../document/judge.ts';
import type { DocumentSurvey } from '../document/survey.ts';
import { childOf } from '../child.ts';
import type { Format, Identity } from '../format.ts';
import { decryptPackage } from './encryption.ts';
import { readStorages } from './storages.ts';
import { streamBytes } from './streams.ts';

const UNKNOWN: Identity = { format: 'cfb', type: 'Compound file', role: 'document' };

/** By a stream or storage in its root. */
const KINDS: [entry: string, format: string, type: string, noun: DocumentKind][] = [
  ['EncryptedPackage', 'ooxml-encrypted', 'Encrypted Office document', 'document'],
  ['WordDocument', 'doc', 'Word 97-2003 document', 'document'],
  ['Workbook', 'xls', 'Excel 97-2003 workbook', 'workbook'],
  ['Book', 'xls', 'Excel 95 workbook', 'workbook'],
  ['PowerPoint Document', 'ppt', 'PowerPoint 97-2003 presentation', 'presentation'],
  ['VBA', 'vba-project', 'VBA project', 'document'],
];

export const compoundDocument: Format = {
  recognise: ({ head }) => (isCompoundFile(head) ? UNKNOWN : null),

  async read({ source }, context) {
    const file = await readCompoundFile(source).catch((error) => {
      if (error instanceof CutShortError) return null;
      throw error;
    });
    if (!file) return { gaps: [{ code: 'truncated' }] };
    const { root, end, missingBytes } = file;
    const [, format = UNKNOWN.format, type = UNKNOWN.type, noun = 'document'] =
      KINDS.find(([entry]) => entryNamed(root, entry)) ?? [];
    const isEncrypted = format === 'ooxml-encrypted';

    async function unlock(survey: DocumentSurvey): Promise<void> {
      const info = await streamBytes(root, 'EncryptionInfo', survey);
      const encrypted = await streamBytes(root, 'EncryptedPackage', survey);
      if (!info || !encrypted) throw new DamageError('unknown-encryption');
      survey.admit(encrypted.length);
      const plain = decryptPackage(info, encrypted, survey.passwords);
      if (plain) survey.children.push(childOf('decrypted', plain));
      else survey.addGap({ code: 'locked' });
    }

    const reading = await readDocument(noun, context, async (survey) => {
      if (missingBytes > 0) survey.addGap({ code: 'truncated', missingBytes });
      if (format === UNKNOWN.format) survey.addGap({ code: 'unsupported', type });
      if (isEncrypted) await survey.attempt({}, () => unlock(survey));
      await readStorages(file, survey);
      await survey.searchTail(source, end);
    });
    // What an encrypted file holds speaks for it.
    const findings = reading.findings?.map((finding) =>
      isEncrypted && finding.code === 'document-plain'
        ? ({ code: 'document-unlocked' } as const)
        : finding,
    );
    return { ...reading, findings, identity: { ...UNKNOWN, format, type } };
  },
};
