import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';

function checkAs(version) {
  const pose = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${version}'})`;
  return spawnSync(process.execPath, ['--import', pose, 'scripts/check-node.js'], {
    encoding: 'utf8',
  });
}

it.each(['20.19.0', '22.12.0', '23.0.0', '26.1.0'])('accepts Node %s', (version) => {
  expect(checkAs(version)).toMatchObject({ status: 0, stderr: '' });
});

it.each(['18.20.0', '20.18.3', '21.7.3', '22.11.0'])('refuses Node %s clearly', (version) => {
  expect(checkAs(version)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(
      `20.19 or a later 20, or 22.12 or later, but this is ${version}.`,
    ),
  });
});
