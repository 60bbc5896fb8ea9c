// What EMBER2024 looks for in each string, with the authors' slips kept, as the model learnt on them.

const WORDS =
  'base64 cache certificate clipboard command connect cookie create debug decode delete desktop ' +
  'directory disk download encode enum environment exit file hidden hostname html http:// ' +
  'https:// install internet javascript keyboard memory module mutex password powershell ' +
  'privilege process remote resource security service shell snapshot system thread token ' +
  'wallet window <script';
const WORDS_WITH_CASE =
  '/EmbeddedFile /FlateDecode /URI /bin/ /dev/ /proc/ /tmp/ /usr/ Invoke-Command ' +
  'Invoke-Expression Start-process crypt';
const OCTET = /(25[0-5]|2[0-4]\d|[01]?\d\d?)/.source;
const MAC_ADDRESS = /\W([\da-f]{2}[:-]){5}[\da-f]{2}\W/i;

const literals = (words: string, flags: string): Record<string, RegExp> =>
  Object.fromEntries(words.split(' ').map((word) => [word, new RegExp(word, flags)]));

/** A string is searched with a zero byte at each end, so `\W` serves for the authors' `\b`. */
export const PATTERNS: Record<string, RegExp> = {
  ...literals(WORDS, 'i'),
  ...literals(WORDS_WITH_CASE, ''),
  '.click(': /[^\0]click/i,
  // The `+` repeats the 9, so this never matches the real alphabet.
  base64string: /ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+\//,
  dos_msg: /!This program /,
  email_addr: MAC_ADDRESS,
  file_path: /\WC:\//,
  ftp: /ftp:/i,
  get: /GET \//i,
  http: /HTTP\//i,
  ipv4_addr: new RegExp(`\\W(${OCTET}\\.){3}${OCTET}\\W`),
  // Every match of the authors' longer pattern holds one of these two.
  ipv6_addr: /\W[\da-f]{1,4}::\w|\w:[\da-f]{1,4}:[\da-f]{1,4}\W/i,
  mac_addr: MAC_ADDRESS,
  onlick: /onclick/i,
  post: /POST \//i,
  registry_key: /\W(KHEY_|KHLM|HKCU)/,
  url: /\W(https?|ftp):\/\/[\w.~:?#[\]@!$&'()*+,;=-]/,
  useragent: /User-Agent/i,
};

/** A 1 or a 3, then 25 digits of base 58. A DFA would need 2^25 states, so it is matched apart. */
export const WALLET = {
  name: 'btc_wallet',
  first: /[13]/,
  digit: /[a-km-zA-HJ-NP-Z1-9]/,
  length: 26,
};

/** In the order of the features. */
export const PATTERN_NAMES = [...Object.keys(PATTERNS), WALLET.name].sort();
