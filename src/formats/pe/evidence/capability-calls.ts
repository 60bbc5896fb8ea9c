// How .NET, Go and Rust programs reach each capability without importing it from Windows.

const PROCESS = 'System.Diagnostics.Process';
const SOCKET = 'System.Net.Sockets.Socket';
const WEB = 'System.Net.WebClient';
const HTTP = 'System.Net.Http.HttpClient';
const KEY = 'Microsoft.Win32.RegistryKey';
const CRYPTO = 'System.Security.Cryptography';

/** `members('A', 'b c')` is `A::b A::c`. */
export const members = (type: string, names: string): string =>
  names.replace(/\S+/g, (name) => `${type}::${name}`);

/**
 * By capability. One name is enough: a .NET member, a Go function or package, or a Rust crate. Go's
 * own wrappers of Windows functions count as imports, and need no line here.
 */
// prettier-ignore
export const CAPABILITY_CALLS: Partial<Record<string, string[]>> = {
  connect: [members(SOCKET, 'Connect ConnectAsync BeginConnect SendTo'),
    members('System.Net.Sockets.TcpClient', '.ctor'), members('System.Net.Sockets.UdpClient', 'Send'),
    'net.(*Dialer).DialContext net.DialTCP net.DialUDP'],
  listen: [members(SOCKET, 'Listen'), members('System.Net.Sockets.TcpListener', 'Start'),
    members('System.Net.HttpListener', 'Start'), 'net.(*ListenConfig).Listen net.ListenTCP'],
  web: [members(WEB, '.ctor'), members(HTTP, '.ctor'), members('System.Net.WebRequest', 'Create CreateHttp'),
    'net/http.(*Client).do reqwest ureq attohttpc minreq'],
  download: [members(WEB, 'DownloadFile DownloadFileAsync DownloadFileTaskAsync'),
    'Microsoft.VisualBasic.Devices.Network::DownloadFile'],
  start: [members(PROCESS, 'Start'), 'Microsoft.VisualBasic.Interaction::Shell'],
  load: [members('System.Reflection.Assembly', 'Load LoadFrom LoadFile UnsafeLoadFrom'), 'System.AppDomain::Load',
    members('System.Runtime.Loader.AssemblyLoadContext', 'LoadFromStream LoadFromAssemblyPath')],
  processes: [members(PROCESS, 'GetProcesses GetProcessesByName')],
  screen: ['System.Drawing.Graphics::CopyFromScreen github.com/kbinani/screenshot screenshots xcap'],
  clipboard: [members('System.Windows.Forms.Clipboard', 'GetText GetData GetDataObject'),
    members('System.Windows.Clipboard', 'GetText GetData GetDataObject'),
    'Microsoft.VisualBasic.MyServices.ClipboardProxy::GetText github.com/atotto/clipboard'],
  'read-registry': [members(KEY, 'GetValue GetValueNames GetSubKeyNames'), 'Microsoft.Win32.Registry::GetValue'],
  'write-registry': [members(KEY, 'SetValue DeleteValue DeleteSubKey DeleteSubKeyTree'), 'Microsoft.Win32.Registry::SetValue'],
  service: ['System.ServiceProcess.ServiceInstaller::.ctor'],
  'stop-service': ['System.ServiceProcess.ServiceController::Stop'],
  privileges: [members('System.Security.Principal.WindowsIdentity', 'Impersonate RunImpersonated'), members(PROCESS, 'EnterDebugMode')],
  secrets: [`${CRYPTO}.ProtectedData::Unprotect`],
  encrypt: [`${CRYPTO}.SymmetricAlgorithm::CreateEncryptor ${CRYPTO}.RijndaelManaged::CreateEncryptor`,
    `${CRYPTO}.RSACryptoServiceProvider::Encrypt ${CRYPTO}.RSA::Encrypt ${CRYPTO}.AesGcm::Encrypt`],
  certificates: [`${CRYPTO}.X509Certificates.X509Store::Add`],
  'list-files': [members('System.IO.Directory', 'GetFiles GetDirectories EnumerateFiles EnumerateFileSystemEntries'),
    members('System.IO.DirectoryInfo', 'GetFiles GetDirectories EnumerateFiles'), 'os.(*File).readdir'],
  'delete-files': ['System.IO.File::Delete System.IO.FileSystemInfo::Delete System.IO.Directory::Delete'],
  'file-times': [members('System.IO.File', 'SetLastWriteTime SetLastWriteTimeUtc SetCreationTime SetCreationTimeUtc')],
  permissions: ['System.IO.File::SetAccessControl System.IO.Directory::SetAccessControl System.IO.DirectoryInfo::SetAccessControl'],
  identify: ['System.Environment::get_UserName os/user.Current'],
  'network-setup': ['System.Net.NetworkInformation.NetworkInterface::GetAllNetworkInterfaces'],
  debugger: ['System.Diagnostics.Debugger::get_IsAttached'],
};
