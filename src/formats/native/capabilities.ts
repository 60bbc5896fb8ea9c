// What a program for Linux or macOS could do, by the functions that it is linked to call.
import { CAPABILITY_CALLS } from '../pe/evidence/capability-calls.ts';
import type { CapabilityId } from '../pe/evidence/capability-rules.ts';
import type { Calls } from '../pe/evidence/calls.ts';

/** The most telling first. One name is enough. Go and Rust have more in `CAPABILITY_CALLS`. */
// prettier-ignore
const UNIX_CALLS: Partial<Record<CapabilityId, string>> = {
  secrets: 'SecItemCopyMatching SecKeychainFindGenericPassword SecKeychainFindInternetPassword secret_password_lookup_sync getspnam',
  keys: 'CGEventTapCreate XQueryKeymap XRecordEnableContext',
  screen: 'CGDisplayCreateImage CGWindowListCreateImage OBJC_CLASS_$_SCStream XShmGetImage',
  inject: 'process_vm_writev mach_vm_write thread_create_running',
  camera: 'OBJC_CLASS_$_AVCaptureSession',
  clipboard: 'OBJC_CLASS_$_NSPasteboard',
  listen: 'listen',
  web: 'curl_easy_init OBJC_CLASS_$_NSURLSession OBJC_CLASS_$_NSURLConnection',
  connect: 'connect sendto nw_connection_create',
  start: 'system popen execl execlp execv execve execvp posix_spawn posix_spawnp OBJC_CLASS_$_NSTask OBJC_CLASS_$_NSAppleScript os/exec',
  privileges: 'setuid seteuid setresuid AuthorizationExecuteWithPrivileges',
  load: 'dlopen NSCreateObjectFileImageFromMemory',
  'delete-files': 'unlink unlinkat remove',
};

export function capabilitiesOf({ imports, linked }: Calls): CapabilityId[] {
  const called = new Set([...imports.flatMap(({ functions }) => functions), ...linked]);
  return (Object.keys(UNIX_CALLS) as CapabilityId[]).filter((id) =>
    [UNIX_CALLS[id]!, ...(CAPABILITY_CALLS[id] ?? [])].some((names) =>
      names.split(' ').some((name) => called.has(name)),
    ),
  );
}
