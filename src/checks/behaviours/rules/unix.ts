// Staying on a Mac or a Linux computer, and stealing from it.
import { any, atLeast, type BehaviourRule } from '../rule.ts';

const PROFILES = `
  application support/google/chrome | application support/bravesoftware | application support/microsoft edge
  application support/firefox/profiles | application support/com.operasoftware | .config/google-chrome
  .config/bravesoftware | .mozilla/firefox`;
const STORES = 'login data | logins.json | key4.db | cookies.binarycookies | cookies.sqlite';
const KEYCHAIN = 'login.keychain | dump-keychain | chrome safe storage';
const PROMPT = [any('display dialog'), any('hidden answer')];

// prettier-ignore
export const UNIX_RULES: BehaviourRule[] = [
  { id: 'launch-agent', weight: 'dual',
    attack: ['T1543.001', 'Launch Agent'],
    when: [[any('library/launchagents | library/launchdaemons'), any('runatload | launchctl load | launchctl bootstrap')]] },
  { id: 'cron', weight: 'dual',
    attack: ['T1053.003', 'Cron'],
    when: [[any('crontab - | /etc/cron.d/ | /var/spool/cron'), any('@reboot | * * * * ')]] },
  { id: 'shell-profile', weight: 'dual',
    attack: ['T1546.004', 'Unix Shell Configuration Modification'],
    when: [[any('>> ~/.bashrc | >> ~/.zshrc | >> ~/.zshenv | >> ~/.bash_profile | >> ~/.profile | >> $home/.bashrc | >> $home/.zshrc | >> "$home/.bashrc | >> "$home/.zshrc')]] },
  { id: 'keychain', weight: 'dual',
    attack: ['T1555.001', 'Keychain'], unless: 'mac-theft',
    when: [[any(`${KEYCHAIN} | find-generic-password`)]] },
  { id: 'password-prompt', weight: 'odd',
    attack: ['T1056.002', 'GUI Input Capture'], unless: 'mac-theft', when: [PROMPT] },
  { id: 'mac-theft', weight: 'grave',
    attack: ['T1555.001', 'Keychain'],
    when: [[...PROMPT, any(`${KEYCHAIN} | authonly | ${PROFILES}`)], [any('login.keychain'), atLeast(2, PROFILES), any(STORES)]] },
  { id: 'quarantine', weight: 'dual',
    attack: ['T1553.001', 'Gatekeeper Bypass'],
    when: [[any('-d com.apple.quarantine | -rd com.apple.quarantine | -dr com.apple.quarantine | xattr -cr | xattr -rc | spctl --master-disable')]] },
];
