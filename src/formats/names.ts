// What a file's name says of it.

/** Windows runs these when they are opened. */
const RUNS_WHEN_OPENED =
  /^(exe|scr|com|pif|cpl|bat|cmd|js|jse|vbs|vbe|wsf|wsh|hta|lnk|url|msi|msp|msc|ps1|jar|chm|xll|reg|scf|one|appref-ms|application|settingcontent-ms|library-ms|search-ms|searchconnector-ms|rdp|slk|jnlp|appinstaller|diagcab|themepack)$/;

/** Source code that an interpreter runs, where one is installed. */
const INTERPRETED =
  /^(py|pyw|pyc|pyz|sh|bash|zsh|command|pl|rb|php|lua|au3|a3x|ahk|desktop|applescript|scpt)$/;

/** The names under which pasted or piped text is scanned. */
export const [PASTED_NAME, PIPED_NAME] = ['pasted text', 'standard input'];
export const isPasted = (path: string): boolean => path === PASTED_NAME || path === PIPED_NAME;

/** What follows the last slash, exactly as it is written. */
export const lastPartOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** In lower case, and without the dots and spaces at its end, which Windows ignores. */
export function baseName(path: string): string {
  let end = path.length;
  while (end > 0 && '. '.includes(path[end - 1])) end--;
  return path.slice(path.lastIndexOf('/') + 1, end).toLowerCase();
}

/** In lower case and without its dot; empty if there is none. */
export function extensionOf(path: string): string {
  const name = baseName(path);
  return name.includes('.') ? name.slice(name.lastIndexOf('.') + 1) : '';
}

export const isInterpreted = (path: string): boolean => INTERPRETED.test(extensionOf(path));

export function runsWhenOpened(path: string): boolean {
  return RUNS_WHEN_OPENED.test(extensionOf(path));
}
