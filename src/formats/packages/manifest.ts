// A settings file that makes something run. Its commands are judged as one script.
import { shortened } from '../bundles/stock.ts';
import type { Finding } from '../finding.ts';
import type { Format, InputFile } from '../format.ts';
import { isAppleDouble, isText } from '../other/kinds.ts';
import { other } from '../other/other.ts';
import { deedsOf } from '../script/judge.ts';
import { readCode } from '../script/read-code.ts';
import { readingOf } from '../script/script.ts';
import type { Hook } from './codes.ts';
import { MAX_LISTED_SETTINGS, MAX_MANIFEST_BYTES } from './limits.ts';
import { MANIFESTS, type ManifestKind } from './manifest-readers.ts';

function kindOf({ name, head }: InputFile): ManifestKind | undefined {
  const path = name.toLowerCase();
  const kind = MANIFESTS.find((one) => one.path.test(path));
  return kind &&
    head.length > 0 &&
    !isAppleDouble(head) &&
    (isText(head) || path.endsWith('.plist'))
    ? kind
    : undefined;
}

const forReport = (hook: Hook): Hook =>
  'command' in hook
    ? { ...hook, command: shortened(hook.command) }
    : { ...hook, file: shortened(hook.file) };

export const manifest: Format = {
  recognise: (file) =>
    kindOf(file) ? { format: 'text', type: 'Settings file', role: 'data' } : null,

  async read(file, context) {
    const { name, source } = file;
    const { read, type, language = 'sh' } = kindOf(file)!;
    if (source.size > MAX_MANIFEST_BYTES)
      return { gaps: [{ code: 'limit', limit: 'text-bytes', max: MAX_MANIFEST_BYTES }] };
    const found = read(await source.read(0, source.size), name);
    const asData = await other.read(file, context);
    if (!found) return asData;

    const { hooks, findings = [], facts: more, ...claims } = found;
    const [product, version] = [claims.name, claims.version].map((text) => text && shortened(text));
    const facts = {
      manifest: {
        name: product,
        version,
        hooks: hooks.slice(0, MAX_LISTED_SETTINGS).map(forReport),
      },
      ...more,
    };
    const runs = hooks.filter((hook) => 'command' in hook);
    if (runs.length === 0) {
      const identity = { format: 'text', type, role: 'data' } as const;
      return { ...asData, identity, facts, findings: [...findings, ...(asData.findings ?? [])] };
    }
    const code = readCode(runs.map(({ command }) => command).join('\n'), language);
    const reading = readingOf(code, language, context);
    // A package reports its own manifests' hooks, and nothing runs those of an app's bundled libraries.
    const isStandalone = !context.isInPackage && !name.includes('/node_modules/');
    const [{ when, command }] = runs;
    const own: Finding = {
      code: 'package-runs',
      when,
      command: shortened(command),
      deeds: deedsOf(code),
      isAlarm: false,
    };
    return {
      ...reading,
      identity: { format: 'settings', type, role: 'script' },
      facts: { ...facts, ...reading.facts },
      findings: [...(isStandalone ? [own] : []), ...reading.findings!],
    };
  },
};
