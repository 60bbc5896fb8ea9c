import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { DIST } from './tested-build.ts';

const BASE = '/some/sub-path/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** The barest static host: a sub-path, no security or cache headers, and a log of every request. */
export async function startHost(folder = `${DIST}/site`) {
  const server = createServer(async (request, response) => {
    const path = request.url.replace(BASE, '') || 'index.html';
    host.requests.push({ method: request.method, path });
    const body = await readFile(join(host.folder, path)).catch(() => null);
    if (!body || host.missing?.test(path)) return response.writeHead(404).end();
    await host.hold?.(path);
    response.writeHead(200, { 'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream' });
    if (host.cutOff?.test(path)) response.write(body.subarray(0, 999), () => response.destroy());
    else response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = {
    url: `http://127.0.0.1:${server.address().port}${BASE}`,
    folder,
    requests: [],
    /** Paths that it does not have. */
    missing: null,
    /** Paths whose download breaks off. */
    cutOff: null,
    /** Awaited before each answer. */
    hold: null,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return host;
}
