import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { describeChecksum } from '../../verdict/wording/checksums.ts';
import { compareChecksum, needsSha512 } from './checksum.ts';
import { sha512Of } from './sha512.ts';

/** A file whose content is `content`, with each way of writing its checksums. */
function fileOf(name, content = name) {
  const hash = (algorithm, encoding = 'hex') =>
    createHash(algorithm).update(content).digest(encoding);
  const digests = Object.fromEntries(
    ['md5', 'sha1', 'sha256', 'sha512'].map((id) => [id, hash(id)]),
  );
  return { name, ...digests, hash };
}
const each =
  (row, { head = '', foot = '', between = '\n' } = {}) =>
  (files) =>
    head + files.map(row).join(between) + foot;
const json = (record, indent) => (files) =>
  JSON.stringify({ home: 'example.org', files: files.map(record) }, null, indent);
const asset = (f) => ({
  name: f.name,
  uploader: { id: 1 },
  digest: `sha256:${f.sha256}`,
  url: `https://example.org/v1.0/${encodeURI(f.name)}`,
});
const gnu = (f) => `${f.sha256}  ${f.name}`;
const formatList = (f) =>
  `Algorithm : SHA256\r\nHash      : ${f.sha256.toUpperCase()}\r\nPath      : C:\\Users\\a.user\\${f.name}\r\n`;
const PROMPT = 'PS C:\\Downloads> Get-FileHash setup.exe, tool.zip\n';
const SIGNATURE = fileOf('key').hash('sha512', 'base64');

const SHAPES = {
  GNU: each(gnu),
  'GNU, binary, with folders': each((f) => `${f.sha512} *./win/${f.name}`),
  'GNU, two algorithms': (files) =>
    `${each((f) => `${f.md5}  ${f.name}`)(files)}\n\n${each(gnu)(files)}`,
  'GNU, on one line': each(gnu, { between: ' ' }),
  'GNU, wrapped': each((f) => `${f.sha512.replace(/.{80}/, '$&\n')}  ${f.name}`),
  BSD: each((f) => `SHA256 (${f.name}) = ${f.sha256}`),
  OpenSSL: each((f) => `SHA2-512(${f.name})= ${f.sha512}`),
  GnuPG: each(
    (f) =>
      `${f.name}: ${f.sha512
        .toUpperCase()
        .match(/.{8}/g)
        .join(' ')
        .replace(/(.{53}) /g, '$1\n      ')}`,
  ),
  certutil: each(
    (f) =>
      `C:\\>certutil -hashfile ${f.name} SHA256\nSHA256 hash of ${f.name}:\n${f.sha256.match(/../g).join(' ')}\nCertUtil: -hashfile command completed successfully.`,
  ),
  'Get-FileHash': each((f) => `SHA256   ${f.sha256.toUpperCase()}   C:\\Downloads\\${f.name}`, {
    head: `${PROMPT}\nAlgorithm Hash Path\n--------- ---- ----\n`,
  }),
  'Format-List': each(formatList, { head: `${PROMPT}\n` }),
  'Format-List without blank lines': each(formatList, { head: PROMPT, between: '' }),
  'Format-List under a sentence': each(formatList, {
    head: 'Checksums of setup.exe and tool.zip\n\n',
  }),
  ...Object.fromEntries(
    [',', ';', '|', '\t', ':', '=', ' - '].flatMap((mark) => [
      [`name${mark}hash`, each((f) => f.name + mark + f.sha256)],
      [`hash${mark}name`, each((f) => f.sha256 + mark + f.name)],
    ]),
  ),
  CSV: each((f) => `"${f.md5}","${f.sha256}","${f.name}","1.5 MB"`, {
    head: 'md5,sha256,name,size\n',
  }),
  Markdown: each(
    (f) =>
      `|[${f.name.replace('_', '\\_')}](https://example.org/get)|[sig](${f.name}.asc)|\`${f.sha256}\`|`,
    { head: '|File|Signature|SHA-256|\n|-|-|-|\n' },
  ),
  'Markdown headings': each((f) => `### **${f.name}**\n\n${f.sha256}`),
  HTML: each(
    (f) => `<tr><td><a href="/${encodeURI(f.name)}">Get</a></td><td>${f.sha256}</td></tr>`,
    { between: '' },
  ),
  'a copied page': each(
    (f) => `${f.name}\n${f.name}.asc\n12.5 MB\nMD5\n${f.md5}\nSHA-256\n${f.sha256}`,
    { head: 'Downloads | example.org\n', foot: '\nWrite to first.last@example.de' },
  ),
  'names last, under a domain': each((f) => `${f.sha256}\n${f.name}`, {
    head: 'Checksums from www.example.com\n',
  }),
  SRI: each(
    (f) => `<script integrity="sha512-${f.hash('sha512', 'base64')}" src="${f.name}"></script>`,
  ),
  'a wheel record': each((f) => `${f.name},sha256=${f.hash('sha256', 'base64url')},120`),
  'latest.yml': each(
    (f) =>
      `  - url: ${f.name.replaceAll(' ', '-')}\n    sha512: ${f.hash('sha512', 'base64')}\n    size: 81234`,
    { head: 'version: 1.2.3\nfiles:\n', foot: "\nreleaseDate: '2026-01-02T03:04:05.678Z'" },
  ),
  winget: each(
    (f) =>
      `- Architecture: x64\n  InstallerUrl: https://example.org/${fileOf('commit').sha1}/${encodeURI(f.name)}\n  InstallerSha256: ${f.sha256}`,
  ),
  'PGP-signed': each(gnu, {
    head: '-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n',
    foot: `\n-----BEGIN PGP SIGNATURE-----\n\n${SIGNATURE}\n=AbCd\n-----END PGP SIGNATURE-----`,
  }),
  'with Ed25519 signatures': each((f) => `${f.name} sha256=${f.sha256} signature="${SIGNATURE}"`),
  'with BLAKE2': each(
    (f) => `DIST ${f.name} 120 BLAKE2B ${f.hash('blake2b512')} SHA512 ${f.sha512}`,
  ),
  'with SHA-3 below': (files) =>
    `SHA-256\n${each(gnu)(files)}\nSHA3-512\n${each((f) => `${f.hash('sha3-512')}  ${f.name}`)(files)}`,
  JSON: json(asset, 2),
  'JSON, on one line': json(asset),
  'JSON, names last': json(
    (f) => ({ digests: { md5: f.md5, sha256: f.sha256 }, filename: f.name }),
    2,
  ),
  'JSON, by name': (files) =>
    JSON.stringify(Object.fromEntries(files.map((f) => [f.name, f.sha256]))),
};
const NAMES = [
  'setup.exe',
  'Web setup.exe',
  'setup.exe.zip',
  'tool.zip',
  'my_tool-1.2.7z',
  'büro.msi',
];

describe.each(Object.entries(SHAPES))('%s', (_, write) => {
  it('matches a name with its own checksum, and with no other', () => {
    const holds = (names) => {
      const text = write(names.map((name) => fileOf(name)));
      for (const name of names) {
        for (const content of [...names, 'altered']) {
          const { status } = compareChecksum(text, fileOf(name, content));
          expect(status, `${name} as ${content}`).toBe(content === name ? 'match' : 'mismatch');
        }
      }
    };
    fc.assert(fc.property(fc.shuffledSubarray(NAMES, { minLength: 1 }), holds), {
      seed: 1,
      numRuns: 6,
    });
  });

  it('says so when it does not list the file', () => {
    const text = write(NAMES.map((name) => fileOf(name)));
    const result = compareChecksum(text, fileOf('other.exe'));
    expect([result.status, describeChecksum(result)]).toEqual([
      'unusable',
      expect.stringContaining('does not list other.exe'),
    ]);
    expect(compareChecksum(text, fileOf('other.exe', 'tool.zip')).status).toBe('match');
  });
});

const [a, b] = [fileOf('a.exe'), fileOf('b.exe')];

it.each([
  `notes.txt\n${a.sha256}\na.exe\n${b.sha256}\nb.exe`,
  `a.exe\nb.exe\n${a.sha256}\n${b.sha256}`,
  `b.exe\na.exe\n${a.sha256}\n${b.sha256}`,
  `- url: b.exe\n  sha256: ${a.sha256}\n- url: a.exe`,
  `a.exe,\nb.exe,${b.sha256}`,
  `a.exe: expected ${b.sha256}, got ${a.sha256}`,
])('calls %j ambiguous', (text) => {
  const result = compareChecksum(text, a);
  expect([result.status, describeChecksum(result)]).toEqual([
    'unusable',
    expect.stringContaining('ambiguous'),
  ]);
});

it('names the entry that a renamed file matches', () => {
  expect(describeChecksum(compareChecksum(SHAPES.GNU([a, b]), { ...b, name: 'c.exe' }))).toContain(
    'listed for b.exe',
  );
});

it('is not put off by a file that a sentence mentions', () => {
  const text = `a.exe\nSHA256: ${a.sha256}\nSee notes.txt`;
  expect([a, { ...b, name: 'a.exe' }].map((file) => compareChecksum(text, file).status)).toEqual([
    'match',
    'mismatch',
  ]);
});

it('tells names without an extension apart', () => {
  expect(compareChecksum(`${a.md5}  a.exe\n${b.sha256}  linux`, a).status).toBe('match');
  expect(compareChecksum(`tool-linux\n${b.sha256}\na.exe\n${a.sha256}`, a).status).toBe('match');
});

it('does not take a file that is named by its hash for a checksum', () => {
  const name = `${a.sha256}.exe`;
  expect(compareChecksum(`${b.sha256}  ${name}`, { ...a, name }).status).toBe('mismatch');
});

describe('SHA-512', () => {
  const base64 = a.hash('sha512', 'base64');
  it.each([
    a.sha512,
    a.sha512.replace(/.{64}/, '$&\n'),
    base64,
    base64.replace(/.{76}/, '$&\n'),
    `sha512-${base64}`,
  ])('is asked for and compared: %j', (text) => {
    expect(needsSha512(text)).toBe(true);
    expect([a, b].map((file) => compareChecksum(text, file).status)).toEqual(['match', 'mismatch']);
  });

  it('outranks the others, and is not asked for without need', () => {
    expect(compareChecksum(`SHA256: ${a.sha256}\nSHA512: ${b.sha512}`, a).status).toBe('mismatch');
    expect(needsSha512(SHAPES['PGP-signed']([a, b]))).toBe(false);
  });

  it('is computed across chunks', async () => {
    const bytes = Buffer.alloc(5 * 2 ** 20, 'abc');
    expect(await sha512Of(memorySource(bytes))).toBe(fileOf('big', bytes).sha512);
  });
});
