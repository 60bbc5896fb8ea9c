// Stealing credentials, spying, and uploading stolen data.
import { any, atLeast, call, type BehaviourRule } from '../rule.ts';

const { raw } = String;

const PROFILES = raw`
  google\chrome\user data | microsoft\edge\user data | brave-browser\user data | opera software\opera
  yandexbrowser\user data | vivaldi\user data | chromium\user data | mozilla\firefox\profiles
  thunderbird\profiles | comodo\dragon | coccoc\browser | epic privacy browser | centbrowser`;
const STORES = raw`
  \login data | logins.json | key4.db | key3.db | signons.sqlite | signons.txt | signons2.txt
  \network\cookies | cookies.sqlite | pk11sdr_decrypt`;
const QUERIES = `
  password_value from logins | password_value, | encrypted_value from cookies
  card_number_encrypted | from moz_logins | select * from logins | app_bound_encrypted_key`;
const WALLETS = raw`
  wallet.dat | electrum\wallets | exodus\exodus.wallet | ethereum\keystore | atomic\local storage
  com.liberty.jaxx | coinomi\wallets | guarda\local storage | walletwasabi | \ledger live
  nkbihfbeogaeaoehlefnkodbefgpgknn | bfnaelmomeimhlpmgjnjophhpkkoljpa | ibnejdfjmmkpcnlpebklmnkoeoihofec
  fhbohimaelbohpjbbldcngcnapndodjp | hnfanknocfeofbddgcijnmhnfnkdnaad | egjidjbpglichdcondbcbdnbeeppgdph`;
const ACCOUNTS = raw`
  discord\local storage | discordcanary | telegram desktop\tdata | d877f783d5d3ef8c
  .purple\accounts.xml | filezilla\recentservers.xml | filezilla\sitemanager.xml | winscp 2\sessions
  config\loginusers.vdf | 9375cff0413111d3b88a00104b2a6676 | wcx_ftp.ini | flashfxp\3 | smartftp\client
  ftpware\coreftp | foxmail\storage | intelliforms\storage2 | internet account manager\accounts
  mirabilis\icq | yahoo\pager | rasdialparams | key=clear | mfa\.[\w-]{84} | dqw4w9wgxcq:`;
/** The launcher's files, and the game's own names for the method that gives the player's token. */
const MINECRAFT_SESSION =
  'launcher_accounts.json | microsoft_accounts.json | func_111286_b | func_148254_d | method_1674';
const KEY_NAMES = `
  [enter] | [backspace] | [back space] | [caps lock] | [capslock] | [shift] | [delete] | [page up]
  [pageup] | [page down] | [escape] | [print screen] | [num lock] | [insert]`;
const DROPS = `
  discord.com/api/webhooks | discordapp.com/api/webhooks | api.telegram.org/bot | webhook.site/
  .m.pipedream.net | gofile.io/upload | api.gofile.io | anonfiles.com/upload | .oastify.com
  burpcollaborator.net | requestbin.net`;

// prettier-ignore
export const THEFT_RULES: BehaviourRule[] = [
  { id: 'browser-store', weight: 'odd',
    attack: ['T1555.003', 'Credentials from Web Browsers'], unless: 'browser-theft',
    when: [[any(PROFILES), any(STORES)], [any(QUERIES), any(`${STORES} | ${PROFILES}`)]] },
  { id: 'browser-theft', weight: 'grave',
    attack: ['T1555.003', 'Credentials from Web Browsers'],
    when: [[atLeast(2, PROFILES), any(QUERIES)], [atLeast(4, PROFILES), atLeast(2, STORES)]] },
  { id: 'wallet-file', weight: 'dual',
    attack: ['T1005', 'Data from Local System'], unless: 'wallet-theft', when: [[any(WALLETS)]] },
  { id: 'wallet-theft', weight: 'grave',
    attack: ['T1005', 'Data from Local System'], when: [[atLeast(4, WALLETS)]] },
  { id: 'accounts', weight: 'odd',
    attack: ['T1552.001', 'Credentials In Files'], unless: 'account-theft',
    when: [[atLeast(2, ACCOUNTS)], [any(raw`discord\local storage | telegram desktop\tdata | dqw4w9wgxcq:`)]] },
  { id: 'account-theft', weight: 'grave',
    attack: ['T1552.001', 'Credentials In Files'], when: [[atLeast(4, ACCOUNTS)], [any(MINECRAFT_SESSION), any(DROPS)]] },
  { id: 'windows-passwords', weight: 'odd',
    attack: ['T1003', 'OS Credential Dumping'],
    when: [[any(raw`sekurlsa:: | lsadump:: | save hklm\sam | save hklm\security | lsass.dmp
      comsvcs.dll, minidump | comsvcs.dll minidump | comsvcs.dll,minidump | invoke-mimikatz
      l$_rasdefaultcredentials | wnetenumcachedpasswords`)],
      [any('lsass.exe'), call('MiniDumpWriteDump')]] },
  { id: 'keys', weight: 'dual',
    attack: ['T1056.001', 'Keylogging'], unless: 'key-log',
    when: [[call('SetWindowsHookEx GetAsyncKeyState', 2)],
      [call('SetWindowsHookEx GetAsyncKeyState'), call('GetForegroundWindow'), call('GetWindowText')]] },
  { id: 'key-log', weight: 'odd',
    attack: ['T1056.001', 'Keylogging'],
    when: [[call('SetWindowsHookEx GetAsyncKeyState GetKeyState RegisterRawInputDevices'), atLeast(3, KEY_NAMES)],
      [call('SetWindowsHookEx GetAsyncKeyState'), any('keylogger | key logger | keylogs')],
      [any('pynput.keyboard'), any('keylogger | keylog.txt | key_log')]] },
  { id: 'clipper', weight: 'grave',
    attack: ['T1115', 'Clipboard Data'],
    when: [[any('sign:wallets'), any('[a-km-za-hj-np-z1-9] | [a-za-hj-np-z0-9] | 0x[a-fa-f0-9]{40}'),
      any('call:SetClipboardData | call:System.Windows.Forms.Clipboard::SetText | set-clipboard | pyperclip')]] },
  { id: 'drop-site', weight: 'odd',
    attack: ['T1567', 'Exfiltration Over Web Service'], when: [[any(DROPS)]] },
  { id: 'public-address', weight: 'dual',
    attack: ['T1614', 'System Location Discovery'],
    when: [[any(`ip-api.com | api.ipify.org | checkip.dyndns.org | icanhazip.com | ipinfo.io
      freegeoip. | ipwho.is | iplogger. | whatismyip.com | checkip.amazonaws.com`)]] },
];
