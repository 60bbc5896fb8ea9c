import { expect, it } from 'vitest';
import { printable, printableJson } from './printable.ts';

it('keeps text from a file inert, and JSON unchanged', () => {
  const hostile = 'a\u202eexe\u001b[2J\u009b\n\u{e0041}é';
  expect(printable(hostile)).toBe('a\\u202eexe\\u001b[2J\\u009b\\u000a\\udb40\\udc41é');
  expect(printableJson({ hostile })).toMatch(/^[ -~é]+$/);
  expect(JSON.parse(printableJson({ hostile }))).toEqual({ hostile });
});
