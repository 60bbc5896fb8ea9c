// Refuses a Node.js that the build's tools do not run on. It comes before `npm install`, so it is
// plain JavaScript and needs no package.
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { URL } from 'node:url';

const { engines } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const [major, minor] = process.versions.node.split('.').map(Number);

/** Each range is `^major.minor` or `>=major.minor`. */
function fits(range) {
  const [leastMajor, leastMinor] = range.match(/\d+/g).map(Number);
  return major === leastMajor ? minor >= leastMinor : major > leastMajor && range.includes('>=');
}

if (!engines.node.split('||').some(fits)) {
  const wanted = engines.node
    .replace(/\^((\d+)\.\d+)/g, '$1 or a later $2')
    .replace(/ \|\| >=(.*)/, ', or $1 or later');
  process.stderr.write(
    `Bytelens needs Node.js ${wanted}, but this is ${process.versions.node}. Get a current one from https://nodejs.org/.\n`,
  );
  process.exitCode = 1;
}
