import { describe, expect, it } from 'vitest';
import { threadUnpacker } from '../../../cli/thread-unpacker.ts';
import { buildPe, concat } from '../../../samples/writer/build-pe.ts';
import {
  archiveFixture,
  buildRar,
  cabinetExtractor,
  nsisInstaller,
  packedFiles,
  plainZip,
  sevenZipExtractor,
  squirrelInstaller,
  winRarExtractor,
  wixBundle,
} from '../../../testing/archives.ts';
import { childHashes, findingCodes, gapCodes, sha256Of } from '../../../testing/report-parts.ts';
import { scanBytes } from '../../../testing/scan-bytes.ts';
import { nsisPayload } from '../../../testing/stubs.ts';
import { onInstalling, weighCommands } from './commands.ts';

const FILES = packedFiles();
const TOOL_HASH = await sha256Of(FILES['tool.exe']);
const SCRIPT = 'commands that it runs.cmd';
const scan = (bytes) => scanBytes('setup.exe', bytes);
const commandsOf = ({ facts }) => facts.setup.commands.map(({ line }) => line);
const scanNsis = (name) => scan(nsisInstaller(archiveFixture(`${name}.nsis`)));

describe('NSIS', () => {
  it.each(['zlib', 'solid-zlib', 'ansi-lzma', 'solid-lzma', 'bzip2', 'solid-bzip2', 'stored'])(
    'reads the files and the script of %s',
    async (name) => {
      const reports = await scanNsis(name);
      expect(Object.keys(childHashes(reports))).toEqual(['notes.txt', 'tool.exe']);
      expect(childHashes(reports)['tool.exe']).toBe(TOOL_HASH);
      expect(commandsOf(reports[0])).toEqual(['"$INSTDIR\\tool.exe" /quiet']);
      expect(reports[0].verdict.level).toBe('no-signs');
    },
  );

  it('gives no all-clear where the script cannot be read', async () => {
    const payload = archiveFixture('zlib.nsis');
    const unpacker = {
      run: ({ args, archive, names }) =>
        threadUnpacker.run({
          args: args.map((it) => (it === '-tgzip' ? '-txz' : it)),
          archive,
          names,
        }),
    };
    const reports = await scanBytes('setup.exe', nsisInstaller(payload), { unpacker });
    expect(childHashes(reports)['tool.exe']).toBe(TOOL_HASH);
    expect(gapCodes(reports[0])).toEqual(['orders-unread']);
  });

  it.each(['writing', 'renaming'])(
    'cannot vouch for a script that it makes by %s',
    async (name) => {
      const [{ verdict }] = await scanNsis(name);
      expect(verdict).toMatchObject({ level: 'not-assessed', basis: 'nsis-makes-code' });
    },
  );

  it.each([
    ['wiping', 'suspicious', 'setup-wipes'],
    ['hosts', 'not-assessed', 'setup-redirects-sites'],
    ['weakening', 'suspicious', 'holds-alarm'],
    ['luring', 'suspicious', 'link-misleads'],
  ])('lets no harmless contents clear the script of %s.nsis', async (name, level, basis) => {
    expect((await scanNsis(name))[0].verdict).toMatchObject({ level, basis });
  });

  it('tells of downloads, and hands on the commands that start no file of its own', async () => {
    const reports = await scanNsis('fetching');
    expect(findingCodes(reports[0])).toContain('fetches-more');
    expect(reports[0].indicators.map(({ value }) => value)).toContain(
      'http://files.example.invalid/more.bin',
    );
    expect(childHashes(reports)[SCRIPT]).toBe(await sha256Of('powershell -Command "echo hello"'));
  });

  it('is not cleared by an archive inside a payload that cannot be read', async () => {
    const [installer] = await scan(
      nsisInstaller(nsisPayload(concat(new Uint8Array(9), plainZip(FILES)))),
    );
    expect(gapCodes(installer)).toContain('payload-unread');
  });

  it('judges a stub that is not the stock one as a program too', async () => {
    const reports = await scan(concat(buildPe(), archiveFixture('zlib.nsis')));
    expect(childHashes(reports)['tool.exe']).toBe(TOOL_HASH);
    expect(findingCodes(reports[0])).not.toContain('container');
  });
});

it.each([
  [
    '7z',
    () => sevenZipExtractor('Title="x"\r\nRunProgram="hidcon:tool.exe /s"'),
    'tool.exe',
    ['tool.exe /s'],
  ],
  [
    'RAR',
    () => winRarExtractor(buildRar(FILES, { comment: 'Silent=1\r\nSetup=tool.exe\r\n' })),
    'tool.exe',
    ['tool.exe'],
  ],
  ['zip', () => winRarExtractor(plainZip(FILES)), 'tool.exe', []],
  ['cabinet', cabinetExtractor, 'tool.exe', []],
  ['Squirrel', squirrelInstaller, 'Update.exe', ['Update.exe --install .']],
  ['WiX', wixBundle, 'redist/tool.exe', ['"redist\\tool.exe" /quiet']],
])(
  'judges a self-extractor (%s) by its files, and says what it starts',
  async (_, build, name, starts) => {
    const reports = await scan(build());
    expect(childHashes(reports)[name]).toBe(TOOL_HASH);
    expect(commandsOf(reports[0])).toEqual(starts);
    expect(findingCodes(reports[0])).toContain('container');
    expect(reports[0].verdict.level).toBe('no-signs');
  },
);

it("hands on a self-extractor's command that starts no file of its own", async () => {
  const reports = await scan(sevenZipExtractor('RunProgram="cmd /c echo \\"hello\\""'));
  expect(childHashes(reports)[SCRIPT]).toBe(await sha256Of('cmd /c echo "hello"'));
});

it('cannot vouch for a bundle that downloads its packages', async () => {
  const [bundle] = await scan(
    wixBundle('<Payload Id="q" FilePath="q.msi" DownloadUrl="https://example.invalid/q.msi"/>'),
  );
  expect(bundle.verdict.level).toBe('not-assessed');
  expect(gapCodes(bundle)).toEqual(['files-elsewhere']);
});

it('cannot vouch for a bundle whose package lies in a container beside it', async () => {
  const detached =
    '<Payload Id="q" FilePath="q.msi" SourcePath="a1" Packaging="embedded" Container="c"/>';
  const [bundle] = await scan(wixBundle(detached));
  expect(bundle.gaps).toMatchObject([{ code: 'files-elsewhere', first: 'q.msi', count: 1 }]);
});

it("does not call the copy of a bundle's engine that WiX keeps truncated", async () => {
  const bundle = Buffer.from(wixBundle());
  const [engine] = await scan(bundle.subarray(0, bundle.lastIndexOf('MSCF')));
  expect(engine.gaps).toMatchObject([{ code: 'files-elsewhere', first: 'redist/tool.exe' }]);
});

it('asks for the password of a locked self-extractor', async () => {
  const [extractor] = await scan(sevenZipExtractor('', archiveFixture('locked-names.7z')));
  expect(gapCodes(extractor)).toEqual(['locked']);
});

it.each([
  ['"$INSTDIR\\tool.exe" /quiet', false],
  ['$INSTDIR\\my tool.exe', false],
  ['my tool.exe', false],
  ['$TEMP\\made.bat', true],
  ['$0$1', true],
  ['$SYSDIR\\tool.exe', true],
  ['\\\\files.invalid\\share\\tool.exe', true],
  ['msiexec /i files.invalid/tool.exe', true],
  ['tool.exe "$INSTDIR\\notes.txt"', true],
])('knows whether %s does more than start a file of its own', (line, isForeign) => {
  const names = ['$INSTDIR/tool.exe', 'my tool.exe', 'notes.txt'];
  expect(weighCommands([onInstalling(line)], names)).toMatchObject([{ isForeign }]);
});
