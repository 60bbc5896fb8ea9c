// The files and modules that a script names, so that a package can follow what it starts.
import type { Code } from './read-code.ts';

const MAX_LOADS = 64;
const FILE =
  /(?<![\w./@:-])[\w./@-]{1,200}\.(?:[mc]?js|sh|py|ps1|bat|cmd|vbs|exe|dll|node)\b(?![.(])/g;
const RELATIVE = /(?<=["'`\s]|^)\.{1,2}\/[\w./@-]{1,200}|(?<=\bnode )[\w/@][\w./@-]{0,200}/g;
const IMPORTED = /(?<=(?:^|[\n;]) {0,8}(?:from \.? ?import|import|from) )[\w.]{1,200}/g;

export function loadsOf({ plain: { statements }, dialect }: Code): string[] {
  const named = [FILE, RELATIVE].flatMap((pattern) => statements.match(pattern) ?? []);
  const modules = dialect === 'py' ? (statements.match(IMPORTED) ?? []) : [];
  const paths = modules.map((module) => module.replace(/^\./, '').replaceAll('.', '/'));
  return [...new Set([...named, ...paths])].filter(Boolean).slice(0, MAX_LOADS);
}
