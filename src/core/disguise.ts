const DOCUMENT =
  /^(pdf|docx?|xlsx?|pptx?|odt|rtf|txt|csv|html?|jpe?g|png|gif|bmp|mp[34]|wav|avi|mov|mkv)$/;
const ARCHIVE = /^(zip|rar|7z)$/;
const RUNS_WHEN_OPENED = /^(exe|scr|com|pif|bat|cmd|js|jse|vbs|vbe|wsf|hta|lnk|msi|ps1)$/;
const REVERSES_TEXT = /[\u202b\u202d\u202e\u2067]/;
const PUSHES_OUT_OF_SIGHT = /[\s\u2800\u3164]{6,}$/;

/** How a file's name hides what it is, in a sentence, if it does. */
export function disguiseOf(path: string, isProgram: boolean): string | undefined {
  // Windows ignores dots and spaces at the end of a name.
  const name = path.slice(path.lastIndexOf('/') + 1).replace(/[. ]+$/, '');
  const parts = name.toLowerCase().split('.');
  if (parts.length < 2) return undefined;
  const [last, before] = parts.toReversed();
  const runs = RUNS_WHEN_OPENED.test(last);
  const truth = `It really ends in .${last}, so opening it runs it.`;

  if (isProgram && (DOCUMENT.test(last) || ARCHIVE.test(last))) {
    return `Its name ends in .${last}, but it is a Windows program.`;
  }
  if (!runs) return undefined;
  if (REVERSES_TEXT.test(name))
    return `A hidden character shows part of its name backwards. ${truth}`;
  if (parts.length > 2 && DOCUMENT.test(before.trim())) {
    return `Its name makes it look like a .${before.trim()} file. ${truth}`;
  }
  if (PUSHES_OUT_OF_SIGHT.test(before))
    return `Blanks push the end of its name out of sight. ${truth}`;
  return undefined;
}
