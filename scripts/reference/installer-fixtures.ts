// Has Inno Setup's own compiler pack some inert files, and keeps its output without the programs
// around it. Usage: tsx installer-fixtures.ts WINE ISCC-5.6.1 ISCC-6.4.1, the first with ISCrypt.dll.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { parseLayout } from '../../src/formats/pe/parse.ts';
import { readInnoTable } from '../../src/formats/pe/stubs/inno-table.ts';
import { Probe } from '../../src/formats/pe/stubs/probe.ts';
import { ascii, concat, words } from '../../src/samples/writer/build-pe.ts';
import { program } from '../../src/testing/stubs.ts';

const [wine, iscc5, iscc6] = process.argv.slice(2);
/** Calls to one place, over more than one of the 64 KiB blocks in which they are rewritten. */
const calls = Array.from({ length: 14_000 }, (_, i) =>
  concat(words(1, [0xe8]), words(4, [30_000 - 5 * i])),
);
const FILES = {
  'notes.txt': ascii('Notes.'),
  'tool.exe': program({ code: 1024, text: concat(...calls) }),
};
/** Three bytes of colour and one of padding: a bitmap of one pixel. */
const PICTURE = concat(ascii('BM'), words(4, [58, 0, 54, 40, 1, 1, 0x180001, 0, 4, 0, 0, 0, 0, 0]));

/** A row in every table, so that each one's layout is tested. */
const script = (settings: string, more: string): string => String.raw`
[Setup]
AppName=Example
AppVersion=1.2
AppPublisher=Example Org
DefaultDirName={pf}\Example
OutputDir=.
OutputBaseFilename=out
WizardImageFile=picture.bmp
WizardSmallImageFile=picture.bmp
${settings}
[Types]
Name: full; Description: Full
[Components]
Name: main; Description: Main; Types: full
[Tasks]
Name: task; Description: Task
[Dirs]
Name: {app}\data; Permissions: users-modify
[Files]
Source: notes.txt; DestDir: {app}
Source: tool.exe; DestDir: {app}\bin
[Icons]
Name: {group}\Tool; Filename: {app}\bin\tool.exe
[INI]
Filename: {app}\tool.ini; Section: a; Key: b; String: c
[Registry]
Root: HKLM; Subkey: Software\Microsoft\Windows\CurrentVersion\Run; ValueType: string; ValueName: Tool; ValueData: """{app}\bin\tool.exe"" --tray"
[InstallDelete]
Type: files; Name: {app}\old.txt
[Run]
Filename: {app}\bin\tool.exe; Parameters: --first-run
${more}`;

const CODE = `[Code]
function Ticks: Cardinal; external 'GetTickCount@kernel32.dll stdcall';
function InitializeSetup: Boolean;
var Status: Integer;
begin
  Ticks;
  Result := Exec('notepad.exe', 'https://example.invalid/notes', '', 0, ewNoWait, Status);
end;`;
const LOCKED = 'Encryption=yes\nPassword=secret';

async function compile(iscc: string, settings: string, more = ''): Promise<object> {
  const folder = mkdtempSync(join(tmpdir(), 'bytelens-inno-'));
  const inputs = { ...FILES, 'picture.bmp': PICTURE, 'in.iss': script(settings, more) };
  for (const [name, content] of Object.entries(inputs)) writeFileSync(join(folder, name), content);
  execFileSync(wine, [iscc, '/Q', 'in.iss'], { cwd: folder });
  const bytes = readFileSync(join(folder, 'out.exe'));
  rmSync(folder, { recursive: true });
  const source = memorySource(bytes);
  const table = await readInnoTable(new Probe(source, (await parseLayout(source))!));
  const { filesAt, setupAt, engineAt } = table!;
  return {
    files: bytes.toString('base64', filesAt, setupAt),
    setup: bytes.toString('base64', setupAt, engineAt),
  };
}

const fixtures = {
  sha256: Object.values(FILES).map((bytes) => createHash('sha256').update(bytes).digest('hex')),
  installers: {
    '5.6.1, locked': await compile(iscc5, `Compression=lzma\n${LOCKED}`),
    '6.4.1': await compile(iscc6, 'SolidCompression=yes', CODE),
    '6.4.1, locked': await compile(iscc6, LOCKED),
  },
};
const target = new URL('../../src/testing/installer-fixtures.json', import.meta.url);
writeFileSync(target, `${JSON.stringify(fixtures, null, 2)}\n`);
