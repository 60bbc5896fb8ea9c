// Rewrites addresses so that no page, chat or ticket system turns them into links.

const SCHEME = /\b(?:https?|ftps?|wss?)(?=:\/\/)/gi;
const SCHEME_LETTERS: Record<string, string> = { t: 'x', T: 'X', s: 'x', S: 'X' };
/** Labels joined by dots, with what stands before them: a scheme, a user's name or a share. */
const DOTTED = /(:\/\/|@|\\\\)?(?<![\p{L}\p{N}_-])([\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)+)/gu;
/** With a 0 at its end, it is a version. */
const IPV4 = /^(?:\d{1,3}\.){3}[1-9]\d{0,2}$/;
/**
 * Without the two-letter endings that are more often a file's, such as .py, .sh and .js.
 * The full list of endings is too large for the page, which runs this.
 */
const TOP_LEVEL =
  /\.(?:com|net|org|info|biz|gov|edu|mil|int|xyz|top|site|online|club|shop|store|live|link|click|app|dev|pro|icu|vip|fun|space|website|tech|cloud|win|work|life|world|today|cfd|sbs|cyou|buzz|lol|onion|invalid|example|test|xn--[\w-]+|(?!py|sh|js|ts|cs|rs|md|pl|ps|so|gz|xz|db|go|rb|vb|rc|hs)[a-z]{2})$/;

function defangScheme(scheme: string): string {
  const changed = /^w/i.test(scheme) ? /s/i : /t/gi;
  return scheme.replace(changed, (letter) => SCHEME_LETTERS[letter]);
}

/** Alone, `System.IO` is a namespace and `EVIL.COM` an address. */
function isAddress(name: string): boolean {
  const folded = name === name.toUpperCase() ? name.toLowerCase() : name;
  return IPV4.test(name) || /^www\./i.test(name) || TOP_LEVEL.test(folded);
}

/** Undoes `defang`, and the like habits of other tools. */
export function refang(text: string): string {
  return text
    .replace(/\[([.:@])\]/g, '$1')
    .replace(/\b(?:hxxp|fxp(?=s?:))/gi, (scheme) =>
      scheme.replaceAll('x', 't').replaceAll('X', 'T'),
    )
    .replace(/\bwxs?(?=:\/\/)/gi, (scheme) => `ws${scheme.slice(2)}`);
}

/** `https://a.example.com/x` becomes `hxxps://a[.]example[.]com/x`, wherever it stands in `text`. */
export function defang(text: string): string {
  return text
    .replace(SCHEME, defangScheme)
    .replace(DOTTED, (whole, before: string = '', name: string) =>
      before || isAddress(name) ? before.replace('@', '[@]') + name.replaceAll('.', '[.]') : whole,
    );
}
