const DOCUMENT =
  /^(pdf|(doc|xls|ppt)[xm]?|od[tsp]|rtf|txt|csv|html?|jpe?g|png|gif|bmp|webp|heic|tiff?|mp[34]|wav|avi|mov|mkv|zip|rar|7z)$/;
const RUNS_WHEN_OPENED = /^(exe|scr|com|pif|cpl|bat|cmd|js|jse|vbs|vbe|wsf|hta|lnk|msi|ps1)$/;
/** Names such as jquery.csv.js are everyday source code. */
const SOURCE_CODE = /\.(csv|html?|txt|png|gif|zip)\.js$/;
const REVERSES_TEXT = /[\u202b\u202d\u202e\u2067]/;
const PUSHES_OUT_OF_SIGHT = /[\s\u2800\u3164]{6,}$/;
/** What may stand between a decoy extension and the real one without spoiling the trick. */
const FILLER = /\p{Cf}|\s|\(\d+\)/gu;

/** How a file's name hides what it is, in a sentence, if it does. */
export function disguiseOf(path: string, isProgram: boolean): string | undefined {
  // Windows ignores dots and spaces at the end of a name.
  const name = path
    .slice(path.lastIndexOf('/') + 1)
    .replace(/[. ]+$/, '')
    .toLowerCase();
  const parts = name.split('.');
  if (parts.length < 2) return undefined;
  const [last, before] = parts.toReversed();

  if (isProgram && DOCUMENT.test(last))
    return `Its name ends in .${last}, but it is a Windows program.`;
  const runs = RUNS_WHEN_OPENED.test(last);
  const truth = `It really ends in .${last}${runs ? ', so opening it runs it' : ''}.`;
  if ((runs || isProgram) && REVERSES_TEXT.test(name)) {
    return `A hidden character shows part of its name backwards. ${truth}`;
  }
  if (!runs || SOURCE_CODE.test(name)) return undefined;
  const decoy = before.replace(FILLER, '');
  if (parts.length > 2 && DOCUMENT.test(decoy))
    return `Its name makes it look like a .${decoy} file. ${truth}`;
  if (PUSHES_OUT_OF_SIGHT.test(before))
    return `Blanks push the end of its name out of sight. ${truth}`;
  return undefined;
}
