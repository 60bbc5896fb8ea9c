import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { InputError } from '../../common/errors.ts';
import { LIBRARY_FIXTURES, SAMPLE_ENTRIES } from '../../testing/libraries.ts';
import { readImport } from './import.ts';
import { add, libraryText } from './library.ts';
import { MAX_IMPORT_BYTES, MAX_REMEMBERED_FILES } from './limits.ts';
import { matchLibrary } from './match.ts';

const [SHA256, SHA1, MD5] = [32, 20, 16].map((bytes) => `${'e3'.repeat(bytes - 1)}0a`);
const read = (content, mark = 'malicious') =>
  readImport(memorySource(new Uint8Array(Buffer.from(content))), { label: 'feed', mark });
const [FILE, LIST] = SAMPLE_ENTRIES;

describe('a plain list', () => {
  it.each([
    ['sha256sum', `${SHA256}  a.exe\n\\${SHA256} *b\\n.exe`, { sha256: SHA256 }],
    ['BSD style', `SHA1 (a.exe) = ${SHA1}\r`, { sha1: SHA1 }],
    [
      'a feed',
      `# not ${MD5}\n"2026-01-02", "${SHA256}", "${SHA1}"\n`,
      { sha256: SHA256, sha1: SHA1 },
    ],
    ['a spreadsheet', `\ufeffFeed;\r\n;Hash\r\n;${MD5.toUpperCase()}\r\n;\r\n`, { md5: MD5 }],
    [
      'PowerShell',
      Buffer.from(`\ufeffSHA256   ${SHA256.toUpperCase()}  C:\\a`, 'utf16le'),
      { sha256: SHA256 },
    ],
    ['certutil', `MD5 hash of a.exe:\n${MD5.match(/../g).join(' ')}\n`, { md5: MD5 }],
    ['JSON', JSON.stringify([{ sha256: SHA256 }, `0x${MD5}`]), { sha256: SHA256, md5: MD5 }],
  ])('is read from %s', async (_, content, hashes) => {
    const { entries, note } = await read(content);
    expect(entries[0].hashes).toEqual({ sha256: '', sha1: '', md5: '', ...hashes });
    expect(note).toBeUndefined();
  });

  it('names the first line whose hash is cut, and takes no part of it', async () => {
    const { entries, note } = await read(`${MD5}\n\n${SHA256.slice(1)}\n${SHA256}${SHA256}`);
    expect(entries[0].hashes).toEqual({ sha256: '', sha1: '', md5: MD5 });
    expect(note).toMatch(/2 lines .* line 3/);
  });

  it.each([
    ['words', 'good', /no MD5, SHA-1 or SHA-256/],
    [`MZ\0${MD5}`, 'good', /not plain text/],
    [MD5, null, /as malicious or as good/],
  ])('is refused with its cause: %j', (content, mark, cause) =>
    expect(read(content, mark)).rejects.toThrow(cause),
  );

  it('matches just the hashes that it holds', () => {
    const hash = fc
      .uint8Array({ minLength: 16, maxLength: 16 })
      .map((bytes) => Buffer.from(bytes).toString('hex'));
    const property = fc.asyncProperty(
      fc.uniqueArray(hash, { minLength: 2 }),
      async ([absent, ...listed]) => {
        const { entries } = await read(listed.join('\n'));
        const finds = (md5) =>
          matchLibrary(entries, { hashes: { md5, sha1: SHA1, sha256: SHA256 }, fingerprint: null })
            .exact.length;
        expect([absent, ...listed].map(finds)).toEqual([0, ...listed.map(() => 1)]);
      },
    );
    return fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe('a library file', () => {
  const text = libraryText(SAMPLE_ENTRIES).join('');

  it('comes back whole, with its own marks, however its JSON is laid out', async () => {
    const { format, version, entries } = JSON.parse(text);
    for (const content of [text, JSON.stringify({ entries, version, format }, null, 2)]) {
      expect((await read(content)).entries).toEqual(SAMPLE_ENTRIES);
    }
  });

  it.each([
    [text.slice(0, -9), /incomplete/],
    [text.replace('"version":1', '"version":2'), /version 2/],
    [text.replace('"good"', '"fine"'), /entry 2 has no valid mark/],
    [text.replace('T15A', 'T1'), /entry 1 has no valid file.tlsh/],
    [text.replace('"1111', '"9111'), /entry 2 has no valid hashes.sha256/],
    [text.replace('[', `[${'[],'.repeat(300_000)}`), /too much data for a library/],
  ])('is refused when damaged: %#', (content, cause) =>
    expect(read(content)).rejects.toThrow(cause),
  );

  it('is refused unread when too large', () =>
    expect(readImport({ size: MAX_IMPORT_BYTES + 1 }, {})).rejects.toThrow('larger than 160'));

  it('fails only with a message, whichever byte is changed', async () => {
    const property = fc.asyncProperty(
      fc.constantFrom(...Object.values(LIBRARY_FIXTURES)),
      fc.nat(),
      fc.nat(127),
      (build, at, byte) => {
        const bytes = build();
        bytes[at % bytes.length] = byte;
        return read(bytes).then(
          () => true,
          (error) => error instanceof InputError,
        );
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('can turn good into malicious and never the reverse', () => {
    const theirs = [
      { ...FILE, mark: 'good', label: 'theirs' },
      { ...LIST, mark: 'malicious' },
    ];
    for (const isMerge of [true, false]) {
      const { entries, summary } = add(SAMPLE_ENTRIES, { entries: theirs, isMerge });
      expect(entries).toEqual([FILE, theirs[1]]);
      expect(summary).toContain(
        `Remembered 3 hashes as malicious. “${FILE.label}” stays marked as malicious.`,
      );
    }
  });

  it('keeps a label unless the user has chosen another', () => {
    const entries = [{ ...FILE, label: 'theirs' }];
    expect(add([FILE], { entries, isMerge: true })).toMatchObject({
      entries: [FILE],
      summary: 'The library already had 1 of these entries.',
    });
    expect(add([FILE], { entries }).entries).toEqual(entries);
  });

  it('does not grow past its limit', () => {
    const entries = Array.from({ length: MAX_REMEMBERED_FILES }, (_, id) => ({ ...FILE, id }));
    expect(() => add([FILE], { entries })).toThrow('at most 5,000 remembered files');
  });
});
