// Disabling defences, dodging analysis, and hiding.
import { any, atLeast, type BehaviourRule } from '../rule.ts';

const { raw } = String;

const DEFENDER = `
  disablerealtimemonitoring | disableantispyware | disablebehaviormonitoring | disableioavprotection
  disableonaccessprotection | disablescanonrealtimeenable | stop windefend | delete windefend
  config windefend | -removedefinitions -all | mppreference -exclusion`;
const OTHER_DEFENCES = `
  allprofiles state off | currentprofile state off | firewall set opmode disable
  firewall set opmode mode=disable | firewall add allowedprogram | antivirusdisablenotify
  firewalldisablenotify | stop sharedaccess`;
const SANDBOXES = `
  sbiedll.dll | dir_watch.dll | api_log.dll | cmdvrt32.dll | cmdvrt64.dll | snxhk.dll | cuckoomon
  vboxservice | vboxtray | vboxmouse.sys | vboxguest.sys | vmtoolsd | vmwaretray | vmwareuser | vmmouse.sys
  vmsrvc.exe | vmusrvc.exe | xenservice | prl_tools | qemu-ga | joeboxserver | joeboxcontrol
  wdagutilityaccount | 76487-337-8429955-22614 | 76487-644-3177037-23510 | 55274-640-2673064-23950`;
const ANALYSTS_TOOLS = `
  ollydbg | x64dbg.exe | x32dbg.exe | ida64.exe | idaq.exe | wireshark.exe | procmon.exe | processhacker
  httpdebugger | fiddler.exe | dnspy.exe | regmon.exe | filemon.exe | pestudio | immunitydebugger`;
const ANTIVIRUS = `
  avp.exe | ekrn.exe | egui.exe | avastui.exe | avastsvc.exe | avgui.exe | avguard.exe | bdagent.exe
  mcshield.exe | msmpeng.exe | 360tray.exe | 360safe.exe | kavsvc.exe | nod32krn.exe | navapsvc.exe
  ravmond.exe | zonealarm.exe | ccsvchst.exe | mbamservice | savservice | kvmonxp | navapw32`;

// prettier-ignore
export const EVASION_RULES: BehaviourRule[] = [
  { id: 'defences', weight: 'odd',
    attack: ['T1562.001', 'Disable or Modify Tools'], unless: 'defences-off',
    when: [[any(`${DEFENDER} | ${OTHER_DEFENCES}`)]] },
  { id: 'defences-off', weight: 'grave',
    attack: ['T1562.001', 'Disable or Modify Tools'],
    when: [[atLeast(4, `${DEFENDER} | ${OTHER_DEFENCES}`)]] },
  { id: 'blind-scanner', weight: 'odd',
    attack: ['T1562.001', 'Disable or Modify Tools'],
    when: [[any('amsiinitfailed'), any('nonpublic,static | nonpublic, static')], [any('hidden:amsiscanbuffer | hidden:amsiutils')],
      [any('amsiscanbuffer'), any('etweventwrite'), any('call:VirtualProtect')]] },
  { id: 'lock-out', weight: 'odd',
    attack: ['T1112', 'Modify Registry'], when: [[atLeast(2, 'disabletaskmgr | disableregistrytools')]] },
  { id: 'elevate', weight: 'odd',
    attack: ['T1548.002', 'Bypass User Account Control'],
    when: [[any(raw`ms-settings\shell\open\command | mscfile\shell\open\command | 3e5fc7f9-9a51-4367-9063-a120244fbec7
      enablelua /t reg_dword /d 0 | consentpromptbehavioradmin -value 0`)]] },
  { id: 'sandbox', weight: 'odd',
    attack: ['T1497.001', 'System Checks'],
    when: [[atLeast(3, SANDBOXES)], [any(SANDBOXES), atLeast(2, ANALYSTS_TOOLS)], [atLeast(4, ANALYSTS_TOOLS)],
      [any('sbiedll.dll'), any('call:CheckRemoteDebuggerPresent | from win32_computersystem')]] },
  { id: 'antivirus-list', weight: 'odd',
    attack: ['T1518.001', 'Security Software Discovery'], when: [[atLeast(4, ANTIVIRUS)]] },
  { id: 'antivirus-query', weight: 'dual',
    attack: ['T1518.001', 'Security Software Discovery'], unless: 'antivirus-list',
    when: [[any('from antivirusproduct')]] },
  { id: 'self-delete', weight: 'dual',
    attack: ['T1070.004', 'File Deletion'],
    when: [[any('> nul & del | >nul & del | >nul&del | > nul && del | /d y /t 3 & del | -n 2 & del | del "%~f0"')]] },
  { id: 'hidden-url', weight: 'dual',
    attack: ['T1027', 'Obfuscated Files or Information'], when: [[any('sign:hidden-url')]] },
  { id: 'hidden-program', weight: 'odd',
    attack: ['T1027.009', 'Embedded Payloads'],
    when: [[any('hidden:this program cannot be run in dos mode | hidden:this program must be run under win')],
      [any('tvqqaamaaaaeaaaa | 4d5a90000300000004000000 | aaaaeaaaamaaqqvt | edom sod ni nur eb tonnac')]] },
  { id: 'hidden-names', weight: 'odd',
    attack: ['T1027', 'Obfuscated Files or Information'],
    when: [[atLeast(2, raw`hidden:writeprocessmemory | hidden:virtualallocex | hidden:createremotethread
      hidden:unmapviewofsection | hidden:setthreadcontext | hidden:urldownloadtofile | hidden:setwindowshookex
      hidden:shellexecute | hidden:internetopen | hidden:windows\currentversion\run`)],
      [any(raw`nur\noisrevtnerruc`)]] },
  { id: 'obfuscated', weight: 'dual',
    attack: ['T1027', 'Obfuscated Files or Information'], when: [[any('sign:obfuscated')]] },
];
