// Rules of our own in capa's format, which between them use every scope and kind of feature.

// prettier-ignore
const RULES: [name: string, scope: string, features: string, meta?: string][] = [
  ['call through a thunk', 'function', 'or: [api: kernel32.DeleteFile, api: "System.IO.File::Delete"]', 'att&ck: ["Defense Evasion::Indicator Removal::File Deletion [T1070.004]"]'],
  ['sleep in a case', 'basic block', 'and: [api: Sleep, number: 0x1234 = milliseconds]'],
  ['use a text', 'function', 'or: [string: "/ROSES.*garden/i"]'],
  ['use a wide text', 'instruction', 'and: [substring: "tulips"]'],
  ['use a table', 'function', 'or: [bytes: 01 F2 03 F4 05 F6 07 F8 = table]'],
  ['mix bytes', 'basic block', 'and: [characteristic: tight loop, characteristic: nzxor]', 'lib: true'],
  ['scramble', 'function', 'and: [match: mix bytes, instruction: [mnemonic: xor, "operand[1].number": 0x5A], not: [api: Sleep]]'],
  ['build a text', 'basic block', 'or: [characteristic: stack string]'],
  ['read a field', 'function', 'and: [offset: 0x3F4, optional: [api: Beep]]'],
  ['count calls', 'function', 'and: ["count(api(Sleep))": "(3, 9)", 2 or more: [os: windows, arch: amd64, format: elf, mnemonic: jmp]]'],
  ['read a property', 'function', 'and: [property/read: "System.Environment::UserName", class: System.Environment, namespace: System]'],
  ['call native code', 'function', 'and: [characteristic: unmanaged call, api: user32.MessageBox]'],
  ['never match', 'function', 'or: [api: CreateRemoteThread, string: "absent"]'],
  ['be a sample', 'file', 'and: [section: .text, match: sample/call through a thunk, or: [import: kernel32.Sleep, format: dotnet], substring: "garden"]'],
];

export const capaRule = (name: string, scope: string, features: string, meta = ''): string =>
  `rule:\n  meta:\n    name: ${name}\n    namespace: sample/${name}\n    authors: [Bytelens]\n    scopes: {static: ${scope}, dynamic: unsupported}\n    ${meta}\n  features:\n    - ${features}\n`;

export const SAMPLE_CAPA_RULES: [path: string, text: string][] = RULES.map((rule, i) => [
  `rule-${i}.yml`,
  capaRule(...rule),
]);
