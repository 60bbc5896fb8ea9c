import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { InputError } from '../common/errors.ts';
import { SITE_FOLDER } from './paths.ts';

const LOOPBACK = '127.0.0.1';

/** Serves the site on loopback. The page's own policy does the protecting, as on any other host. */
export async function serve(port: number): Promise<void> {
  // `dev` looks files up on each request, so a rebuild needs no restart.
  const server = createServer(sirv(SITE_FOLDER, { dev: true, etag: true }));
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use' : error.message;
    throw new InputError(`Cannot serve on port ${port}: ${cause}. Choose another with --port.`);
  });
  const address = server.address() as AddressInfo;
  console.log(`Bytelens is at http://${LOOPBACK}:${address.port}/  (Ctrl+C stops it)`);
}
