import { describe, expect, it } from 'vitest';
import { ascii, concat } from '../../samples/writer/build-pe.ts';
import { buildMsi } from '../../testing/build-msi.ts';
import { smallProgram, tellingProgram } from '../../testing/installers.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';

const files = { 'My Tool.exe': smallProgram(), 'notes.txt': ascii('Notes.') };
const TOOL = '[ProgramFilesFolder]/Example App/My Tool.exe';
const scan = (spec) => scanBytes('a.msi', buildMsi(spec));
const names = (reports) => reports.slice(1).map(({ file }) => file.name.replace('a.msi/', ''));
const lines = ([msi]) => msi.facts.setup.commands.map(({ line }) => line);
const codes = (items) => items.map(({ code }) => code);

describe('a Windows Installer package', () => {
  it('gives its files their real names, and names its product and publisher', async () => {
    const reports = await scan({ files });
    expect(names(reports)).toEqual([TOOL, '[ProgramFilesFolder]/Example App/notes.txt']);
    expect(reports[0]).toMatchObject({
      file: { format: 'msi', role: 'installer' },
      verdict: { level: 'no-signs' },
      signature: { status: 'none' },
      facts: { setup: { product: 'Example', version: '1.2', publisher: 'Exämple Org' } },
    });
  });

  it("answers for a custom action's library, whose key is no disguise", async () => {
    const spec = {
      binaries: { 'a.txt': smallProgram() },
      actions: [['Load', 1, 'a.txt', 'Start']],
    };
    expect((await scan(spec))[0].verdict.level).toBe('no-signs');
    const [msi] = await scan({ ...spec, binaries: { 'a.txt': tellingProgram() } });
    expect(msi.verdict.blame).toBe('a.msi/Binary/a_txt');
  });

  it('hands over its scripts, wherever it keeps them and however long', async () => {
    const reports = await scan({
      binaries: { Stored: ascii('MsgBox 1') },
      properties: { TEXT: `//${'a'.repeat(70_000)}` },
      actions: [
        ['A', 6, 'Stored', ''],
        ['B', 38, '', 'MsgBox 2'],
        ['C', 53 + 1024, 'TEXT', ''],
        ['Set', 51, 'D', 'echo 3'],
        ['D', 1, 'Launcher', 'RunPowerShellScript'],
      ],
    });
    expect(names(reports)).toEqual([
      'custom action B.vbs',
      'custom action C.js',
      'custom action D.ps1',
      'Binary/Stored.vbs',
    ]);
    expect(reports.slice(1).map(({ file }) => file.size)).toEqual([8, 70_002, 6, 8]);
  });

  it('may start its own files', async () => {
    const actions = [
      ['A', 18, 'file0', '--first'],
      ['B', 34, 'APP', '"[APP]My Tool.exe" --second'],
    ];
    const reports = await scan({ files, actions });
    expect(lines(reports)).toEqual([`"${TOOL}" --first`, '"[APP]My Tool.exe" --second']);
    expect(reports[0].verdict.level).toBe('no-signs');
  });

  it.each([
    ['a command line', { actions: [['A', 34, 'APP', 'cmd.exe /c echo hello']] }],
    ['a property', { properties: { P: 'cmd.exe' }, actions: [['A', 50, 'P', '/c echo hello']] }],
    [
      "a stock library's data",
      {
        actions: [
          ['Set', 51, 'A', '"cmd.exe" /c echo hello'],
          ['A', 1025, 'WixCA', 'WixQuietExec'],
        ],
      },
    ],
    [
      'a start-up key',
      {
        tables: {
          Registry: [
            ['Key', 'Value'],
            ['Software\\Microsoft\\Windows\\CurrentVersion\\Run', 'cmd.exe /c echo hello'],
          ],
        },
      },
    ],
  ])('is not cleared if it runs something else through %s', async (_, spec) => {
    const reports = await scan({ files, ...spec });
    expect(lines(reports)[0]).toBe('cmd.exe /c echo hello');
    expect(names(reports)[0]).toBe('commands that it runs.cmd');
    expect(reports[0].verdict.level).toBe('not-assessed');
  });

  it.each(['[#file1]', '--script="[APP]notes.txt"'])(
    'is not cleared if it hands its program %s',
    async (args) => {
      const [msi] = await scan({ files, actions: [['A', 18, 'file0', args]] });
      expect(msi.verdict.basis).toBe('runs-commands');
    },
  );

  it('stops at its limit when every action uses one long text', async () => {
    const actions = Array.from({ length: 200 }, (_, i) => [`A${i}`, 50, 'P', '']);
    const [msi] = await scan({ actions, properties: { P: ' '.repeat(60_000) + 'a' } });
    expect(codes(msi.gaps)).toContain('limit');
  });

  it('has a gap for files that lie beside it or are downloaded', async () => {
    const tables = { AI_FileDownload: [['Source'], ['https://example.invalid/a.exe']] };
    const [msi] = await scan({ files, isExternal: true, tables });
    expect(msi.gaps).toMatchObject([{ code: 'files-elsewhere', count: 3 }]);
  });

  it('is not cleared if it holds a transform, whose streams are checked', async () => {
    const reports = await scan({ files, storages: { 1033: { 'Binary.a': smallProgram() } } });
    expect(names(reports)).toContain('1033/Binary/a');
    expect(reports[0].verdict.basis).toBe('msi-transforms');
  });

  it('survives folders that are their own ancestors', async () => {
    const Directory = [
      ['Directory', 'Directory_Parent', 'DefaultDir'],
      ['APP', 'B', 'a'],
      ['B', 'APP', 'b'],
    ];
    expect(names(await scan({ files, tables: { Directory } }))[0]).toMatch(/b\/a\/My Tool\.exe$/);
  });

  it('is truncated when cut short, and shows what is appended', async () => {
    const whole = buildMsi({ files });
    expect(codes((await scanBytes('a.msi', whole.subarray(0, 2000)))[0].gaps)).toEqual([
      'truncated',
    ]);
    expect(names(await scanBytes('a.msi', concat(whole, smallProgram())))[2]).toMatch(/^appended/);
    expect(names(await scanBytes('a.msi', concat(whole, ascii('Some text.'))))[2]).toMatch(
      /^appended/,
    );
  });
});
