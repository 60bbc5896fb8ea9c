import { expect, it } from 'vitest';
import { describeDisguise } from '../verdict/wording/general.ts';
import { disguiseOf } from './disguise.ts';

it.each([
  ['invoice.PDF', true, /the file is a Windows program/],
  ['dir/invoice.pdf.exe', true, /looks like a \.pdf/],
  ['photo.jpg   .scr. ', true, /looks like a \.jpg/],
  ['letter.docx.js', false, /ends in \.js/],
  ['inv\u202efdp.exe', true, /backwards/],
  [`report${' '.repeat(40)}.exe`, true, /out of sight/],
  ['invoice.pdf (1).exe', true, /looks like a \.pdf/],
  ['invoice.zip\u200b.cpl', true, /looks like a \.zip/],
  ['invoice.pdf..exe', true, /looks like a \.pdf/],
  ['invoice.pdf_______.exe', true, /looks like a \.pdf/],
  ['invoice.pdf\u2800\u2800.exe', true, /looks like a \.pdf/],
])('sees through %j', (name, isProgram, words) =>
  expect(describeDisguise(disguiseOf(name, isProgram))).toMatch(words),
);

it.each([
  ['setup-1.2.3.exe', true],
  ['System.Text.Json.dll', true],
  ['Aspose.Pdf.dll', true],
  ['pdf.exe', true],
  ['addon.node', true],
  ['txt', true],
  ['old.pdf/tool', true],
  ['invoice.pdf', false],
  ['PortableGit-2.45.0-64-bit.7z.exe', true],
  ['pdf.js', false],
  ['jquery.csv.js', false],
])('leaves %j alone', (name, isProgram) => expect(disguiseOf(name, isProgram)).toBeUndefined());
