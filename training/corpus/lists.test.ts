import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { BUILDS } from './builds.ts';
import { packageId, parsePackageList } from './package-list.ts';
import { HEADER_TABLE, PACKAGE_LIST, VENDOR_RULES } from './paths.ts';
import { attribute, parseVendorRules } from './publishers.ts';
import { formatCorpusRows, readCorpusRows } from './rows.ts';

describe('the package list', () => {
  it('takes comments, empty lines, tabs and Windows line ends', () => {
    const text = '# list\r\n\r\nnpm\t@a/b@1.2.3-rc.1  one # why\r\npypi32 c==2.0 two\r\ndeb d e';
    expect(parsePackageList(text)).toEqual([
      { registry: 'npm', spec: '@a/b@1.2.3-rc.1', publisher: 'one' },
      { registry: 'pypi32', spec: 'c==2.0', publisher: 'two' },
      { registry: 'deb', spec: 'd', publisher: 'e' },
    ]);
  });

  it.each([
    ['npm a@1.0.0', 'line 1: expected'],
    ['cargo a@1.0.0 x', 'the registry must be one of'],
    ['npm a@latest x', 'as name@1.2.3'],
    ['npm ../folder@1.0.0 x', 'as name@1.2.3'],
    ['pypi a>=1 x', 'as name==1.2.3'],
    ['deb --yes x', 'as name'],
    ['deb a x\ndeb a y', 'line 2: a is listed twice'],
  ])('refuses %j', (text, message) => {
    expect(() => parsePackageList(text)).toThrow(message);
  });
});

describe('publishers', () => {
  const rules = parseVendorRules('# comment\n7-zip 7za?\\.exe\n');
  const publishers = (...rows) =>
    attribute(
      rows.map((row, i) => ({ sha256: `${i}`, path: 'a.exe', SizeOfCode: 512, ...row })),
      rules,
    ).map(({ publisher }) => publisher);

  it('give a vendored file to its builder, by its whole name', () => {
    const paths = ['bin/7ZA.EXE', 'a.zip!7z.exe', 'my7z.exe'];
    const rows = paths.map((path) => ({ publisher: 'shop', path }));
    expect(publishers(...rows)).toEqual(['7-zip', '7-zip', 'shop']);
  });

  it('leave Debian its own builds', () => {
    expect(publishers({ publisher: 'debian-mingw', path: '7z.exe' })).toEqual(['debian-mingw']);
  });

  it('keep one row for a file, and one publisher for a build', () => {
    const both = (row) => publishers({ publisher: 'a', ...row }, { publisher: 'b', ...row });
    expect(both({ sha256: 'same' })).toEqual(['a']);
    expect(both({ SizeOfCode: 100_000, AddressOfEntryPoint: 5000 })).toEqual(['a', 'a']);
    expect(both({ SizeOfCode: 512, AddressOfEntryPoint: 4096 })).toEqual(['a', 'b']);
  });
});

describe('the committed table', () => {
  const rows = readCorpusRows();

  it('reads back as it was written', () => {
    expect(formatCorpusRows(rows)).toBe(readFileSync(HEADER_TABLE, 'utf8'));
    expect(rows[0]).toMatchObject({ sha256: expect.any(String), Machine: expect.any(Number) });
  });

  it('follows the committed lists', () => {
    const packages = parsePackageList(readFileSync(PACKAGE_LIST, 'utf8'));
    const listed = new Set([...packages.map(packageId), ...BUILDS.map(({ id }) => id)]);
    expect(rows.filter((row) => !listed.has(row.package))).toEqual([]);
    expect(attribute(rows, parseVendorRules(readFileSync(VENDOR_RULES, 'utf8')))).toEqual(rows);
  });
});
