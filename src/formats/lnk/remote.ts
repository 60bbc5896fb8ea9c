// Paths that make Windows contact a server outside the local network.

const SHARE = /^\s*(?:\\\\|\/\/|file:[/\\]{2,5}(?![a-z]:))([^\\/@:]+)(@[^\\/]+)?/i;
const LOCAL =
  /^(?:10\.|127\.|192\.168\.|169\.254\.|172\.(?:1[6-9]|2\d|3[01])\.)|\.(?:local|lan|internal|corp|home\.arpa)$|^[.?]$/i;

/** Null for a path on this computer or its own network. A port after `@` means WebDAV. */
export function outsideHost(path = ''): string | null {
  const [, host, port] = SHARE.exec(path) ?? [];
  return host && (port || host.includes('.')) && !LOCAL.test(host) ? host : null;
}
