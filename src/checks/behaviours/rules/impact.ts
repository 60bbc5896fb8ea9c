// Ransom, destruction and mining.
import { any, atLeast, type BehaviourRule } from '../rule.ts';

const BACKUPS = `
  delete shadows | shadowcopy delete | resize shadowstorage | delete catalog -quiet
  delete systemstatebackup | wbadmin delete backup | win32_shadowcopy.id=`;
const RECOVERY = `recoveryenabled no | bootstatuspolicy ignoreallfailures | reagentc /disable
  reagentc.exe /disable | disable-computerrestore -drive | disable-computerrestore "c:`;

const CLAIM = `
  files have been encrypted | files are encrypted | files were encrypted | files has been encrypted
  files have been locked | files are locked | your data has been encrypted | your data is encrypted
  your data are stolen | your data has been stolen | your network has been breached
  your network has been penetrated | your network has been encrypted | all your files
  all of your files | your important files | dateien wurden verschl | archivos han sido cifrados
  archivos han sido encriptados | fichiers ont ete chiffr | arquivos foram criptografados`;
const DEMAND = `
  decrypt your files | recover your files | restore your files | get your files back | pay the ransom
  ransom note | buy bitcoin | worth of bitcoin | in bitcoins | your personal id | your decryption id
  decryption tool | decryption software | free decryption | do not rename | torproject.org
  tor browser | how_to_decrypt | how to decrypt | how_to_recover | how_to_restore | decrypt_instruction
  readme_for_decrypt | restore-my-files | sign:onion | sign:wallet`;
const POOLS = `supportxmr.com | minexmr.com | nanopool.org | moneroocean.stream | hashvault.pro
  2miners.com | c3pool.com | unmineable.com | herominers.com | xmrpool.eu`;

// prettier-ignore
export const IMPACT_RULES: BehaviourRule[] = [
  { id: 'backups', weight: 'odd',
    attack: ['T1490', 'Inhibit System Recovery'], unless: 'backups-and-repair',
    when: [[any(BACKUPS)], [any(RECOVERY)],
      [any('win32_shadowcopy'), any('$_.delete() | remove-wmiobject | remove-ciminstance')]] },
  { id: 'backups-and-repair', weight: 'grave',
    attack: ['T1490', 'Inhibit System Recovery'],
    when: [[any(BACKUPS), any(RECOVERY)], [atLeast(3, BACKUPS)]] },
  { id: 'ransom-claim', weight: 'odd',
    attack: ['T1486', 'Data Encrypted for Impact'], unless: 'ransom-note',
    when: [[any(`your files have been encrypted | your files are encrypted | your files were encrypted
      your files has been encrypted | your important files are encrypted | your data are stolen
      your network has been breached | your network has been penetrated`)]] },
  { id: 'ransom-note', weight: 'grave',
    attack: ['T1486', 'Data Encrypted for Impact'],
    when: [[any(CLAIM), atLeast(2, DEMAND)], [atLeast(2, CLAIM), any(DEMAND)]] },
  { id: 'stop-list', weight: 'odd',
    attack: ['T1489', 'Service Stop'],
    when: [[atLeast(4, `sqbcoreservice | mydesktopqos | mydesktopservice | isqlplussvc | xfssvccon | ocautoupds
      tbirdconfig | thebat64 | veeamtransportsvc | backupexecagentaccelerator | acrsch2svc | qbcfmonitorservice`)]] },
  { id: 'wipe', weight: 'odd',
    attack: ['T1070', 'Indicator Removal'],
    when: [[any(`wevtutil cl | wevtutil.exe cl | usn deletejournal | cipher /w: | cipher.exe /w:
      clear-eventlog -log`)]] },
  { id: 'mining', weight: 'odd',
    attack: ['T1496', 'Resource Hijacking'], unless: 'mining-to-wallet',
    when: [[any('stratum+tcp:// | stratum+ssl:// | mining.subscribe | --donate-level | --cinit-')],
      [any('xmrig.exe | cryptonight | --algo=rx/0'), any(POOLS)]] },
  { id: 'mining-to-wallet', weight: 'grave',
    attack: ['T1496', 'Resource Hijacking'],
    when: [[any(`stratum+tcp:// | stratum+ssl:// | --donate-level | --cinit- | ${POOLS}`), any('sign:wallet')]] },
];
