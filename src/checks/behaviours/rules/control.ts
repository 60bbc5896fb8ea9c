// Running code from elsewhere, staying on the computer, and taking orders.
import { any, atLeast, call, type BehaviourRule } from '../rule.ts';

const { raw } = String;

const WRITE = 'WriteProcessMemory NtWriteVirtualMemory ZwWriteVirtualMemory';
const DOWNLOAD = `URLDownloadToFile System.Net.WebClient::DownloadFile
  System.Net.WebClient::DownloadFileAsync`;
const FETCH = `System.Net.WebClient::DownloadData System.Net.WebClient::DownloadString
  System.Net.Http.HttpClient::GetByteArrayAsync`;
const START = 'ShellExecute ShellExecuteEx WinExec CreateProcess System.Diagnostics.Process::Start';
const LOAD = 'System.Reflection.Assembly::Load System.AppDomain::Load';
const SCRIPTED_DOWNLOAD = `.downloadstring( | .downloadfile( | .downloaddata( | invoke-webrequest
  invoke-restmethod | start-bitstransfer | msxml2.xmlhttp | msxml2.serverxmlhttp | microsoft.xmlhttp
  winhttp.winhttprequest`;
const SCRIPTED_START = `invoke-expression | start-process | iex (new-object | iex(new-object | iex ((new-object
  iex((new-object | wscript.shell | shell.application`;

// prettier-ignore
export const CONTROL_RULES: BehaviourRule[] = [
  { id: 'inject', weight: 'dual',
    attack: ['T1055', 'Process Injection'], unless: 'hollow',
    when: [[call(WRITE), call('CreateRemoteThread CreateRemoteThreadEx NtCreateThreadEx RtlCreateUserThread NtQueueApcThread')],
      [call(WRITE), call('VirtualAllocEx'), call('QueueUserAPC')]] },
  { id: 'hollow', weight: 'odd',
    attack: ['T1055.012', 'Process Hollowing'],
    when: [[call(WRITE), call('NtUnmapViewOfSection ZwUnmapViewOfSection'),
      call('SetThreadContext Wow64SetThreadContext NtSetContextThread'), call('ResumeThread NtResumeThread')]] },
  { id: 'shellcode', weight: 'odd',
    attack: ['T1620', 'Reflective Code Loading'],
    when: [[any('reflectiveloader | invoke-shellcode | invoke-reflectivepeinjection')],
      [any('0xfc,0xe8,0x | 0xfc,0x48,0x83,0xe4,0xf0 | 0xfc, 0x48, 0x83, 0xe4, 0xf0 | \\xfc\\x48\\x83\\xe4\\xf0 | \\xfc\\xe8\\x82\\x00')]] },
  { id: 'memory-load', weight: 'dual',
    attack: ['T1620', 'Reflective Code Loading'],
    when: [[call(LOAD), call('System.Reflection.Assembly::get_EntryPoint'),
      call(`${FETCH} System.Convert::FromBase64String System.Security.Cryptography.SymmetricAlgorithm::CreateDecryptor`)],
      [call(LOAD), any('sign:mostly-resource'), any('sign:obfuscated')],
      [any('reflection.assembly]::load( | currentdomain.load('), any('frombase64string | .downloaddata(')]] },
  { id: 'download-run', weight: 'dual',
    attack: ['T1105', 'Ingress Tool Transfer'],
    when: [[call(DOWNLOAD), call(START)], [any(SCRIPTED_DOWNLOAD), any(SCRIPTED_START)]] },
  { id: 'borrowed-download', weight: 'odd',
    attack: ['T1218', 'System Binary Proxy Execution'],
    when: [[any(`-urlcache -split | -urlcache -f | mshta http | mshta.exe http | mshta "http | mshta vbscript:
      mshta javascript: | /i:http:// | /i:https:// | ,runhtmlapplication`)]] },
  { id: 'unseen-shell', weight: 'dual',
    attack: ['T1059.001', 'PowerShell'],
    when: [[any('-windowstyle hidden | -w hidden | -win hidden | -window hidden'),
      any('-encodedcommand | hidden -enc | hidden -e j | frombase64string | .downloadstring(')]] },
  { id: 'autostart', weight: 'dual',
    attack: ['T1547.001', 'Registry Run Keys / Startup Folder'],
    when: [[any(raw`windows\currentversion\run | policies\explorer\run | start menu\programs\startup`)]] },
  { id: 'task', weight: 'dual',
    attack: ['T1053.005', 'Scheduled Task'],
    when: [[any('schtasks'), any('/sc onlogon | /sc minute | /sc onstart | /sc hourly')], [any('register-scheduledtask')]] },
  { id: 'hijack-start', weight: 'odd',
    attack: ['T1546', 'Event Triggered Execution'],
    when: [[any('commandlineeventconsumer | activescripteventconsumer'), any('__filtertoconsumerbinding')],
      [any(raw`exefile\shell\open\command | options\sethc.exe | options\utilman.exe | userinitmprlogonscript`)],
      [any(raw`active setup\installed components`), any('stubpath'), any(raw`windows\currentversion\run`)]] },
  { id: 'service-host', weight: 'odd',
    attack: ['T1543.003', 'Windows Service'],
    when: [[any('svchost.exe -k netsvcs'), any('servicedll'), call('CreateService RegSetValueEx')]] },
  { id: 'logon', weight: 'dual',
    attack: ['T1547.004', 'Winlogon Helper DLL'],
    when: [[any(raw`currentversion\winlogon`), any(raw`userinit | winlogon\notify`),
      any('call:RegSetValueEx | call:Microsoft.Win32.RegistryKey::SetValue | reg add | set-itemproperty')]] },
  { id: 'critical', weight: 'odd',
    attack: ['T1562', 'Impair Defenses'], when: [[call('RtlSetProcessIsCritical')]] },
  { id: 'spread', weight: 'odd',
    attack: ['T1091', 'Replication Through Removable Media'],
    when: [[any('[autorun]'), any('autorun.inf'), any(raw`shell\open\command= | shell\auto\command= | shellexecute=`)]] },
  { id: 'add-administrator', weight: 'odd',
    attack: ['T1136.001', 'Local Account'],
    when: [[any('localgroup administrators'), any('net user | net1 user'), any(raw`specialaccounts\userlist | fdenytsconnections`)]] },
  { id: 'reverse-shell', weight: 'odd',
    attack: ['T1059', 'Command and Scripting Interpreter'],
    when: [[any('-i >& /dev/tcp/ | -e cmd.exe | -e /bin/sh | os.dup2(s.fileno()')],
      [any('net.sockets.tcpclient('), any('.getstream()'), any('iex $data | invoke-expression')]] },
  { id: 'flood', weight: 'odd',
    attack: ['T1498', 'Network Denial of Service'],
    when: [[atLeast(2, 'udpflood | udp flood | synflood | syn flood | httpflood | http flood | tcpflood | icmpflood | slowloris')]] },
  { id: 'spy', weight: 'odd',
    attack: ['T1125', 'Video Capture'],
    when: [[call('capCreateCaptureWindow capGetDriverDescription'), call('GetAsyncKeyState SetWindowsHookEx keybd_event'),
      call('connect System.Net.Sockets.Socket::Connect System.Net.Sockets.TcpClient::Connect'),
      any(raw`windows\currentversion\run | call:CreateService | active setup\installed components`)]] },
  { id: 'throwaway-host', weight: 'dual',
    attack: ['T1102', 'Web Service'],
    when: [[any(`.duckdns.org | .ddns.net | .no-ip.biz | .no-ip.org | .no-ip.info | .hopto.org | .zapto.org
      .3322.org | .tcp.ngrok.io | .ngrok-free.app | .trycloudflare.com | .portmap.host | .gl.at.ply.gg
      pastebin.com/raw | paste.ee/r/ | rentry.co/ | cdn.discordapp.com/attachments | files.catbox.moe`)]] },
  { id: 'numeric-url', weight: 'dual',
    attack: ['T1071.001', 'Web Protocols'], when: [[any('sign:numeric-url')]] },
];
