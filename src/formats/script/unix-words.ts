// The commands and calls by which shell scripts, Python, Perl, Ruby, AppleScript and Node.js do something.
import { COMMON, NAME, words, type Dialect, type Word } from './word.ts';

const { raw } = String;

/** A pasted command, whose language is not known, is read as `hta`. */
const SHELL: Dialect[] = ['sh', 'hta', 'pl', 'rb'];
const PERL: Dialect[] = ['pl', 'rb'];
const ANY: Dialect[] = [...SHELL, 'py', 'applescript', 'node'];
const INTERPRETER = raw`(?:(?:ba|z|da)?sh|osascript|python3?|perl|node)`;
const DECODER = raw`(?:base(?:64|32) +-(?:-decode|[a-z]?[dD])|xxd +-\w?r|openssl +(?:enc|base64|aes)|rev\b|gunzip|zcat)`;
/** Path parts may be joined by a slash, or be the arguments of a function that joins them. */
const THEN = raw`["']?(?:[\\/]{1,2}| ?[,/] ?["'])`;

/** The places that hold passwords, wallets, SSH keys and tokens. */
const SECRET_PLACES = [
  raw`\.ssh${THEN}id_[a-z\d*]{1,9}(?![\w*]|\.pub)|\.aws${THEN}credentials|\.git-credentials|\.npmrc\b|\.pypirc\b`,
  raw`\.kube${THEN}config|\.docker${THEN}config\.json|solana${THEN}id\.json|/etc/shado[w]\b`,
  raw`\bLogin\\? Dat[a]\b|\blogins\.jso[n]\b|\bkey4\.d[b]\b|\bcookies\.sqlite\b|Cookies\.binarycookies|Local\\? Extension\\? Settings|Local\\? Storage${THEN}leveldb`,
  raw`\blogin\.keychain|\bwallet\.da[t]\b|\b[Ee]xodus\.walle[t]|[Ee]lectrum${THEN}wallets|[Ee]thereum${THEN}keystore|Desktop${THEN}tdata`,
].join('|');

/** Signing in with a key, or writing one, is what these places are for. */
const USED_AS_MEANT = raw`(?<!(?:\s-[if]|>|\b(?:ssh-add|chmod \d{3}|IdentityFile)|key_file\w{0,4}=[\w.(]{0,30}) ?["']?[\w$~{}/"]{0,30})`;
export const SECRETS = `(?=${SECRET_PLACES})${USED_AS_MEANT}(?:${SECRET_PLACES})`;
/** No service is sent these as a message's content. */
const TOKEN_AS_CONTENT = raw`\b(?:AWS_SECRET_ACCESS_KEY|(?:NPM|GH|GITHUB|PYPI)_TOKEN)\b(?<=\b(?:body ?:|json=|data=)(?:(?![Hh]eaders)[^\n]){0,200})`;
const CURL_SENDS = raw`[^\n|]{0,300}? (?:-[a-z]{0,3}[dFT][ @"']|--(?:data|form|upload-file|json)\b|-X ?(?:POST|PUT))`;
const RUNS_TEXT = raw`(?<![\w.$])(?:eval|new Function)\(`;

/** Code that is decoded only to be run at once. */
export const RUNS_DECODED = new RegExp(
  [
    raw`\b${DECODER}[^\n|;&]{0,200}\| ?(?:sudo |nohup )?(?:/(?:usr/)?bin/)?${INTERPRETER}(?= ?(?:$|[\n;&)"'>]|-s?\s))`,
    raw`\beval\b[ (]{1,3}(?:\w{1,20}(?:::|\.)){0,3}(?:decode_base64|(?:strict_)?decode64|unpack|pack|inflate|uncompress)\b`,
    raw`\b(?:eval|sh -c) ["']?\$\([^\n]{0,4000}?\b${DECODER}`,
    raw`${RUNS_TEXT} ?(?:Buffer\.from|atob)\(|\bpickle\.loads\((?:base64\.)?b64decode\(b?["']|\bexec ?\(\(_+\)\(b["']`,
    raw`(?<![\w.])(?:exec|eval) ?\([^\n]{0,120}?\b(?:b(?:64|32|85)decode|decompress|decrypt|fromhex|unhexlify|codecs\.decode|marshal\W{1,3}loads) ?\(`,
  ].join('|'),
);

export const SECRET_WORDS: Word[] = [words('steal', ANY, SECRETS, NAME)];

/** For a script in any of these languages, and for a pasted command. */
// prettier-ignore
export const COMMAND_WORDS: Word[] = [
  words('evaluate', SHELL, [
    raw`(?<=[^|]\| ?(?:sudo (?:-\w+ )?|nohup )?(?:/(?:usr/)?bin/)?(?:env )?)${INTERPRETER}(?= ?(?:$|[\r\n;&)"'\x60>#]|2>|-s?\s|-$))`,
    raw`\b${INTERPRETER}(?= -[ce] ["']?\$\(| <\()|\b(?:eval|source)(?= ["']?[$<]\([^\n]{0,4000}?(?:curl|wget|${DECODER}))`,
  ]),
  words('run', SHELL, raw`\bchmod(?= (?:[ua]?\+x|0?7\d\d) )|\bnohup\b|\binstaller(?= -pkg)`),
  words('delete', SHELL, raw`\brm(?= -\w{0,3}[rR])`),
  words('weaken', SHELL, [
    raw`\bxattr(?= -\w{0,3}(?:c\w{0,3} |\w{0,3} (?:-\w )?["']?com\.apple\.quarantine))|\bspctl(?= --(?:master|global)-disable)`,
    raw`\b(?:csrutil(?= disable)|setenforce(?= 0)|ufw(?= disable))`,
    raw`\bNOPASSWD(?=[^\n]{0,99}(?:>|\btee )[^\n]{0,20}/etc/sudoers)|\bchmod(?= (?:u?\+s|4755) /(?:usr/)?bin/\w{0,2}sh\b)`,
  ]),
  // A script that signs in to a service fetches its own token in these ways.
  words('steal', SHELL, raw`\bsecurity(?= find-(?:generic|internet)-password)|\bgh(?= auth token)`, { needs: /^(?![^]*Authorization:)/ }),
  words('steal', SHELL, [
    raw`\bsecurity(?= dump-keychain)|(?<=\$\()(?:print)?env(?=\))`,
    raw`\b(?:print)?env(?= ?\| ?(?:curl|base64|nc)\b)(?<=(?:^|[\s(;&"'])(?:print)?env)`,
    raw`\b(?:tar|zip|s?cp -r|rsync)(?= [^\n]{0,99}/\.(?:ssh|aws|gnupg)["'/]?(?:\s|$))`,
  ]),
  words('send', SHELL, [
    raw`\bcurl(?=${CURL_SENDS})|\b(?:scp|rsync)(?= [^\n|;]{1,300} [\w.$@{}"-]{2,99}:\S{0,200}[ \t]{0,9}(?:[\r\n;&]|$))`,
    raw`\bwget(?=[^\n|]{0,300} --post-(?:data|file))|(?<=\| ?)(?:nc|ncat)(?= [\w$"-])`,
  ]),
  words('prompt', ANY, raw`\bdisplay dialog(?=[^\n]{0,600}hidden answer)|\bdscl(?= [^\n]{0,40}-?authonly)`, NAME),
  words('prompt', SHELL, raw`\bread(?= [^\n]{0,20}["']\[sudo\] password)`),
  words('delete', SHELL, raw`\b(?:dd(?= [^\n]{0,60}of=/dev/(?!null|std))|mkfs(?=[.\w]{0,9} [^\n]{0,40}/dev/))`),
  words('remote-shell', SHELL, [
    raw`\b(?:ba|z)?sh(?= -i [^\n]{0,20}/dev/(?:tcp|udp)/| -i 2>&1 ?\| ?(?:nc|openssl)\b)`,
    raw`\b(?:nc|ncat|netcat)(?= [^\n|;]{0,60}-[ec] ["']?(?:/bin/)?(?:ba|z)?sh\b)|\bsocat(?= (?=[^\n]{0,99}(?:tcp|TCP)\d?:)[^\n]{0,99}(?:exec|EXEC):["']?(?:/bin/)?(?:ba|z)?sh\b)`,
  ]),
  words('persist', SHELL, [
    raw`\blaunchctl(?= (?:load|bootstrap|submit))|\bcrontab(?= (?:-(?=[\s"')]|$)|["'$/]))|\bsystemctl(?= (?:--\w+ )?enable)`,
    raw`(?<=(?:>>|\btee -a) ?["']?[\w$~{}/"-]{0,60})(?:\.(?:bashrc|zshrc|zshenv|zprofile|bash_profile|profile)|authorized_keys|ld\.so\.preload|rc\.local)\b`,
    raw`(?<=(?:>|\b(?:tee|cp|mv) )[^\n]{0,99})(?:Library/Launch(?:Agents|Daemons)|/etc/cron|\.config/(?:autostart|systemd))`,
  ]),
];

// prettier-ignore
export const SHELL_WORDS: Word[] = [
  ...COMMAND_WORDS,
  words('download', ['sh', ...PERL], [
    raw`\b(?:nscurl|aria2c|axel|lwp-download)(?= ["'$\w-])`,
    raw`\b(?:curl|wget)(?<![\w.-]\w{4})(?![^\n|;&]{0,99}//(?:localhost|127\.0\.0\.1)[:/\s"']|(?<!\(curl)${CURL_SENDS}(?![^\n]{0,300}(?:\||>|\s-o\b)))(?=["')]{0,3} +(?:-(?!-?(?:version|help|V)\b)|["']?(?:[$\w{]{1,40}:/|\$|[\w-]{1,63}\.\w)))`,
    raw`/dev/tcp(?=/)|\bgit clone\b|\btftp(?= -)`,
  ]),
  words('run', ['sh'], raw`(?<=(?:^|[\n;&])[ \t]{0,20}(?:sudo )?)(?:(?:\./|/tmp/)(?=[\w.$])|open(?= [^\s=(])|${INTERPRETER}(?= ["']?[\w$./~]{0,99}(?:\.sh|\.py|\.js|/tmp/)))`, COMMON),
  words('write', ['sh'], raw`\bbase64(?= +-(?:-decode|[dD])[^\n|]{0,99}(?:>| -o ))`),
];

// prettier-ignore
export const APPLESCRIPT_WORDS: Word[] = [
  words('run', ['applescript'], raw`\bdo (?:shell )?script\b|\bdoShellScript\b`),
  words('evaluate', ['applescript'], raw`\brun script\b`),
  words('persist', ['applescript'], raw`\bmake (?:new )?login item\b`),
  words('prompt', ['applescript'], raw`\bdisplay dialog(?=[^]{0,600}?hidden answer)`),
];

// prettier-ignore
export const PERL_WORDS: Word[] = [
  words('download', PERL, raw`\b(?:LWP::\w+|HTTP::Tiny|Net::(?:HTTP|FTP)|Mojo::UserAgent|File::Fetch|IO::Socket|open-uri|URI\.open|(?:TCP|UDP)Socket|HTTParty|Faraday|RestClient)\b|(?<![$@%.\w])socket(?= ?\()`),
  words('run', PERL, raw`(?<![$@%\w])(?:system|exec|spawn|qx|popen\w?)(?= ?[("'{$@])|%x(?=[({])|\x60(?=[\w$#/.][^\x60\n]{0,999}\x60)`),
  words('evaluate', PERL, raw`(?<![$@%\w])(?:instance_|class_)?eval\b(?!\s{0,99}(?:\{|do\b))`),
  words('remote-shell', PERL, raw`\bexec(?= ?\(? ?(?:sprintf\()?["']/bin/(?:ba|z)?sh -i)`, { needs: /\bconnect ?\(|TCPSocket/ }),
];

const STARTS_BY_ITSELF = raw`Library${THEN}Launch(?:Agents|Daemons)|\.config${THEN}autostart|CurrentVersion\\{1,2}Run\b|Programs${THEN}Startup`;

// prettier-ignore
export const PYTHON_WORDS: Word[] = [
  words('download', ['py'], raw`\b(?:urlopen|urlretrieve|(?:requests|httpx)\W{1,3}get|HTTPS?Connection|wget\.download)(?=\()(?<!def \w{1,20})`, COMMON),
  words('download', ['py'], [
    raw`\bimport (?:requests|httpx|aiohttp|urllib\.request) as\b|\bfrom (?:requests|httpx) import(?= [^\n]{0,60}\b(?:get|Session|Client)\b)`,
    raw`\b(?:requests\.[Ss]ession|aiohttp\.ClientSession|httpx\.(?:Async)?Client|urllib3\.PoolManager|socket\.create_connection)(?=\()|\.connect(?=\(\(["'])`,
  ], COMMON),
  words('remote-shell', ['py'], raw`\b(?:getoutput|check_output|Popen|system|popen)(?=\(\w{1,20}\.recv\()`, COMMON),
  words('steal', ['py'], TOKEN_AS_CONTENT, NAME),
  words('run', ['py'], [
    raw`\b(?:subprocess\W{1,3}(?:run|call|Popen|check_call|check_output|getoutput)|os\W{1,3}(?:system|popen|startfile|(?:exec|spawn)[lv]p?e?)|pty\.spawn)(?=\()`,
    raw`\bfrom subprocess import\b|\bfrom os import(?= [^\n]{0,99}\b(?:system|popen)\b)|\bimport subprocess as\b`,
  ], COMMON),
  words('evaluate', ['py'], raw`(?<![\w.]|def )(?:exec|eval)(?= ?\()|\bmarshal\.loads(?=\()`, COMMON),
  words('send', ['py'], raw`\b(?:(?:requests|httpx)\W{1,3}(?:post|put)(?=\()|(?:urlopen|Request)(?=\([^\n]{0,200}(?:data=|encode\())|smtplib\.SMTP)`, COMMON),
  words('steal', ['py'], raw`\b(?:dumps|str|urlencode|repr)\((?:dict\()?os\.environ(?=[),])|(?<=(?:data|json)=(?:dict\()?)os\.environ(?=[),])|\bbrowser_cookie3\.`, COMMON),
  words('remote-shell', ['py'], raw`\bdup2(?=\(\w{1,20}\.fileno\(\), ?\w\))`, { ...COMMON, needs: /\.connect\(\([^]{0,600}["'](?:\/bin\/)?(?:ba|z)?sh["']/ }),
  words('persist', ['py'], STARTS_BY_ITSELF, NAME),
];

// prettier-ignore
export const NODE_WORDS: Word[] = [
  words('download', ['node'], [
    raw`\b(?:fetch|axios\.get|axios|importScripts|import)(?=\(["'\x60]https?:)|\bhttps?(?:["']\))?\.get(?=\()`,
    raw`\b(?:fetch|axios(?:\.\w{3,4})?|request|got)(?=\([^]{0,400}?${RUNS_TEXT})|\b(?:fetch|axios)(?<=${RUNS_TEXT}[^\n]{0,40})`,
    raw`\brequire(?=\(["'](?:request|got|axios|node-fetch|undici)["']\)[^]{0,400}?${RUNS_TEXT})`,
    raw`\b(?:curl|wget|Invoke-WebRequest|DownloadString)(?=[^\n]{0,200}https?:)`,
  ]),
  words('run', ['node'], raw`\bchild_process\b|\bdoShellScript\b`, NAME),
  words('prompt', ['node'], raw`\bdisplayDialog(?=\([^]{0,600}?hiddenAnswer)`),
  words('steal', ['node'], [TOKEN_AS_CONTENT, raw`(?:\bdocument\.cookie|\[type=["']?password)(?<=\bfetch\(["'\x60]https?:[^\n]{0,200}\bbody ?:[^\n]{0,99})`], NAME),
  words('evaluate', ['node'], raw`(?<![\w.$])eval(?=\()|\bnew Function(?=\()|\b(?:importScripts|import)(?=\(["'\x60]https?:)`),
  words('send', ['node'], raw`\b(?:axios\.post|sendBeacon|https?(?:["']\))?\.request)(?=\()|\bmethod(?=["']?: ?["'](?:POST|post)["'])`, COMMON),
  words('steal', ['node'], raw`\bJSON\.stringify\(process\.env(?=[),])|\bcookies\.getAll(?=\(\{ ?\}|\([^]{0,300}?\bfetch\(["'\x60]https?:)`, COMMON),
  words('remote-shell', ['node'], raw`\bpipe(?=\(\w{1,20}\.stdin\))`, { ...COMMON, needs: /^(?=[^]*\bspawn\(["'](?:\/bin\/(?:ba|z)?sh|cmd\.exe)["'](?:, ?\[(?:["']-i["'])?\])?\))[^]*\.(?:connect|createConnection)\(/ }),
  words('persist', ['node'], STARTS_BY_ITSELF, NAME),
];
