import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fileServer } from './serve.ts';

it('answers any range with the whole file, and outlives odd requests', async () => {
  const server = fileServer(import.meta.dirname).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const get = (path, headers) =>
    fetch(`http://127.0.0.1:${server.address().port}/${path}`, { headers });
  try {
    for (const path of ['%00', '%E0%A4%A', 'x'.repeat(5000), 'serve.ts/x']) {
      expect((await get(path)).status).toBe(404);
    }
    for (const range of ['bytes=5-2', 'bytes=-5', 'bytes=0-0', 'bytes=0-1e400', 'lines']) {
      const response = await get('serve.ts', { range });
      expect([response.status, await response.text()]).toEqual([
        200,
        readFileSync(`${import.meta.dirname}/serve.ts`, 'utf8'),
      ]);
    }
  } finally {
    server.close();
  }
});
