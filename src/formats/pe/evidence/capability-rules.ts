// The functions that each capability needs.

// prettier-ignore
export type CapabilityId =
  | 'connect' | 'listen' | 'web' | 'download' | 'start' | 'load' | 'inject' | 'hollow' | 'dump'
  | 'processes' | 'keys' | 'screen' | 'clipboard' | 'microphone' | 'camera' | 'read-registry'
  | 'write-registry' | 'service' | 'stop-service' | 'privileges' | 'accounts' | 'secrets'
  | 'encrypt' | 'certificates' | 'list-files' | 'delete-files' | 'file-times' | 'permissions'
  | 'identify' | 'network-setup' | 'shares' | 'debugger' | 'shutdown';

export interface CapabilityRule {
  id: CapabilityId;
  attack: [id: string, name: string];
  /**
   * It takes one import from each of these lists. Names are separated by spaces and written without
   * the A or W of their two forms.
   */
  needs: string[];
  /** For names that other libraries use too. */
  library?: RegExp;
}

const WINSOCK = /^(ws2_32|wsock32|mswsock)\b/i;

// prettier-ignore
export const CAPABILITY_RULES: CapabilityRule[] = [
  { id: 'connect', attack: ['T1095', 'Non-Application Layer Protocol'],
    needs: ['connect WSAConnect WSAConnectByName sendto WSASendTo'], library: WINSOCK },
  { id: 'listen', attack: ['T1095', 'Non-Application Layer Protocol'],
    needs: ['listen', 'accept WSAAccept AcceptEx'], library: WINSOCK },
  { id: 'web', attack: ['T1071.001', 'Web Protocols'],
    needs: ['InternetOpenUrl HttpSendRequest HttpSendRequestEx WinHttpSendRequest'] },
  { id: 'download', attack: ['T1105', 'Ingress Tool Transfer'],
    needs: ['URLDownloadToFile URLDownloadToCacheFile FtpGetFile'] },
  { id: 'start', attack: ['T1106', 'Native API'],
    needs: ['CreateProcess CreateProcessAsUser CreateProcessWithLogon CreateProcessWithToken ShellExecute ShellExecuteEx WinExec system _wsystem _popen _wpopen'] },
  { id: 'load', attack: ['T1129', 'Shared Modules'],
    needs: ['LoadLibrary LoadLibraryEx LdrLoadDll', 'GetProcAddress LdrGetProcedureAddress'] },
  { id: 'inject', attack: ['T1055', 'Process Injection'],
    needs: ['WriteProcessMemory NtWriteVirtualMemory', 'CreateRemoteThread CreateRemoteThreadEx NtCreateThreadEx RtlCreateUserThread QueueUserAPC NtQueueApcThread'] },
  { id: 'hollow', attack: ['T1055.012', 'Process Hollowing'],
    needs: ['CreateProcess CreateProcessAsUser', 'WriteProcessMemory NtWriteVirtualMemory', 'SetThreadContext Wow64SetThreadContext NtSetContextThread'] },
  { id: 'dump', attack: ['T1003.001', 'LSASS Memory'],
    needs: ['MiniDumpWriteDump', 'OpenProcess NtOpenProcess'] },
  { id: 'processes', attack: ['T1057', 'Process Discovery'],
    needs: ['Process32First Process32Next EnumProcesses K32EnumProcesses WTSEnumerateProcesses'] },
  { id: 'keys', attack: ['T1056.001', 'Keylogging'],
    needs: ['GetAsyncKeyState SetWindowsHookEx RegisterRawInputDevices'] },
  { id: 'screen', attack: ['T1113', 'Screen Capture'],
    needs: ['BitBlt StretchBlt PrintWindow', 'CreateCompatibleBitmap CreateDIBSection', 'GetDesktopWindow GetWindowDC CreateDC'] },
  { id: 'clipboard', attack: ['T1115', 'Clipboard Data'],
    needs: ['GetClipboardData OleGetClipboard'] },
  { id: 'microphone', attack: ['T1123', 'Audio Capture'],
    needs: ['waveInOpen DirectSoundCaptureCreate DirectSoundCaptureCreate8'] },
  { id: 'camera', attack: ['T1125', 'Video Capture'],
    needs: ['capCreateCaptureWindow MFEnumDeviceSources'] },
  { id: 'read-registry', attack: ['T1012', 'Query Registry'],
    needs: ['RegQueryValue RegQueryValueEx RegGetValue RegEnumValue SHGetValue'] },
  { id: 'write-registry', attack: ['T1112', 'Modify Registry'],
    needs: ['RegSetValue RegSetValueEx RegSetKeyValue RegDeleteKey RegDeleteKeyEx RegDeleteValue RegDeleteTree SHSetValue'] },
  { id: 'service', attack: ['T1543.003', 'Windows Service'],
    needs: ['CreateService ChangeServiceConfig NtLoadDriver ZwLoadDriver'] },
  { id: 'stop-service', attack: ['T1489', 'Service Stop'],
    needs: ['ControlService ControlServiceEx'] },
  { id: 'privileges', attack: ['T1134', 'Access Token Manipulation'],
    needs: ['AdjustTokenPrivileges RtlAdjustPrivilege ImpersonateLoggedOnUser CreateProcessWithToken'] },
  { id: 'accounts', attack: ['T1136.001', 'Local Account'],
    needs: ['NetUserAdd'] },
  { id: 'secrets', attack: ['T1555', 'Credentials from Password Stores'],
    needs: ['CryptUnprotectData CredRead CredEnumerate VaultEnumerateItems LsaRetrievePrivateData'] },
  { id: 'encrypt', attack: ['T1486', 'Data Encrypted for Impact'],
    needs: ['CryptEncrypt BCryptEncrypt NCryptEncrypt'] },
  { id: 'certificates', attack: ['T1553.004', 'Install Root Certificate'],
    needs: ['CertAddCertificateContextToStore CertAddEncodedCertificateToStore', 'CertOpenStore CertOpenSystemStore'] },
  { id: 'list-files', attack: ['T1083', 'File and Directory Discovery'],
    needs: ['FindFirstFile FindFirstFileEx NtQueryDirectoryFile'] },
  { id: 'delete-files', attack: ['T1070.004', 'File Deletion'],
    needs: ['DeleteFile SHFileOperation NtDeleteFile _unlink _wunlink _wremove'] },
  { id: 'file-times', attack: ['T1070.006', 'Timestomp'],
    needs: ['SetFileTime'] },
  { id: 'permissions', attack: ['T1222.001', 'Windows File and Directory Permissions Modification'],
    needs: ['SetFileSecurity SetNamedSecurityInfo SetSecurityInfo'] },
  { id: 'identify', attack: ['T1033', 'System Owner/User Discovery'],
    needs: ['GetUserName GetUserNameEx'] },
  { id: 'network-setup', attack: ['T1016', 'System Network Configuration Discovery'],
    needs: ['GetAdaptersInfo GetAdaptersAddresses GetNetworkParams GetIpNetTable'] },
  { id: 'shares', attack: ['T1135', 'Network Share Discovery'],
    needs: ['NetShareEnum WNetEnumResource'] },
  { id: 'debugger', attack: ['T1622', 'Debugger Evasion'],
    needs: ['IsDebuggerPresent CheckRemoteDebuggerPresent'] },
  { id: 'shutdown', attack: ['T1529', 'System Shutdown/Reboot'],
    needs: ['ExitWindowsEx InitiateShutdown InitiateSystemShutdown InitiateSystemShutdownEx NtShutdownSystem'] },
];
