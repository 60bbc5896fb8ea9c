// The command that serves the app on this machine.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { InputError } from '../common/errors.ts';
import { SITE_FOLDER } from './paths.ts';

const LOOPBACK = '127.0.0.1';

export function fileServer(folder: string): Server {
  // `dev` looks files up on each request, so a rebuild needs no restart.
  const sendFile = sirv(folder, { dev: true, etag: true });
  return createServer((request, response) => {
    // HTTP lets a server ignore ranges. The page asks for none, and sirv throws at a bad one.
    delete request.headers.range;
    try {
      sendFile(request, response);
    } catch {
      // Such as a file that a rebuild has just removed. One request must not end the server.
      response.destroy();
    }
  });
}

/** Serves the site on loopback. The page brings its own Content-Security-Policy. */
export async function serve(port: number): Promise<void> {
  const server = fileServer(SITE_FOLDER);
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'the port is already in use' : error.message;
    throw new InputError(`Cannot serve on port ${port}: ${cause}. Choose another with --port.`);
  });
  const address = server.address() as AddressInfo;
  console.log(`Bytelens is at http://${LOOPBACK}:${address.port}/  (press Ctrl+C to stop)`);
}
