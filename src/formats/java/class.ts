// Java classes: what their calls let them do, and what their constants name or hide.
import { asText, magic, startsWith } from '../../bytes/bytes.ts';
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import { MIB } from '../../common/sizes.ts';
import { shortened } from '../bundles/stock.ts';
import type { Finding } from '../finding.ts';
import type { Format } from '../format.ts';
import { decodeBase64 } from '../script/encodings.ts';
import { hostsOf } from '../script/read-code.ts';
import { SECRETS } from '../script/unix-words.ts';
import type { JavaAbility } from './codes.ts';
import { parseClass, type JavaClass } from './constant-pool.ts';

const MARK = magic('\xca\xfe\xba\xbe');
const MAX_CLASS_BYTES = 16 * MIB;
const MAX_LISTED_CALLS = 200;

// prettier-ignore
export const JAVA_ABILITIES: Record<JavaAbility, RegExp> = {
  start: /^java\.(lang\.(Runtime\.exec|ProcessBuilder\.start\w*)|awt\.Desktop\.open)$/,
  load: /^java\.net\.URLClassLoader\.(<init>|newInstance)$|\.define(Hidden|Anonymous)?Class$|^javax\.script\.ScriptEngine\.eval$|^javax\.naming\.\w*Context\.(doL|l)ookup$/,
  native: /^java\.lang\.(System|Runtime)\.load(Library)?$|^com\.sun\.jna\.Native\.(load|register)/,
  network: /^java\.net\.(URL\.open(Connection|Stream)|(Server|Datagram)?Socket\.(<init>|connect)|http\.HttpClient\.send\w*)$|SocketChannel\.(open|connect)$|^(okhttp3\.OkHttpClient\.newCall|org\.apache\.http\..*Client\.execute)$/,
  clipboard: /^java\.awt\.datatransfer\.Clipboard\.get(Data|Contents)$/,
  screen: /^java\.awt\.Robot\.createScreenCapture$/,
  reflect: /^java\.lang\.Class\.forName$/,
  delete: /^java\.(io\.File|nio\.file\.Files)\.delete/,
};
const REFLECTS =
  /^java\.lang\.(reflect\.(Method\.invoke|Constructor\.newInstance)|invoke\.MethodHandle\.invoke)/;
/** javac fills an array of bytes or characters with `dup`, the index, `bipush` and the value, and a store. */
// eslint-disable-next-line no-control-regex
const ARRAY_ITEM = /Y(?:[\x03-\x08]|\x10[^]|\x11[^]{2})\x10([ -~])[TU]/g;
const FILLED_ARRAY = new RegExp(`(?:${ARRAY_ITEM.source}){4,4096}`, 'g');
const CLASS_NAME = /^(?:[a-z\d]{1,40}\.){1,12}[A-Z][\w$]{0,99}$/;
const SECRET_PLACE = new RegExp(SECRETS, 'g');
const BASE64 = /^[a-z\d+/]{12,4096}={0,2}$/i;
/** Nothing but secrecy is gained by encoding these. */
const SUSPICIOUS_NAME =
  /URLClassLoader|java\.lang\.(?:Runtime|ProcessBuilder)\b|powershell|cmd\.exe|\/bin\/(?:ba)?sh/i;

function hiddenTextsIn({ body, strings }: JavaClass): string[] {
  const spelt = (asText(body).match(FILLED_ARRAY) ?? []).map((run) =>
    run.replace(ARRAY_ITEM, '$1'),
  );
  const decoded = [...strings, ...spelt]
    .filter((text) => BASE64.test(text))
    .map((text) => asText(decodeBase64(text)));
  return [...spelt, ...decoded.filter((text) => /^[ -~]+$/.test(text))];
}

/** Whether it calls a hidden or dangerous class by reflection. Libraries name an optional class in plain text. */
const callsBlindly = ({ calls, strings }: JavaClass): boolean =>
  calls.some((call) => REFLECTS.test(call)) &&
  (strings.some((text) => SUSPICIOUS_NAME.test(text)) ||
    !strings.some((text) => CLASS_NAME.test(text)));

export const javaClass: Format = {
  // A universal Mach-O file has the same mark, and comes first in the table of formats.
  recognise: ({ head }) =>
    startsWith(head, MARK) ? { format: 'class', type: 'Java class', role: 'program' } : null,

  async read({ source }) {
    if (source.size > MAX_CLASS_BYTES)
      return { gaps: [{ code: 'limit', limit: 'text-bytes', max: MAX_CLASS_BYTES }] };
    const parsed = parseClass(await source.read(0, source.size));
    const { name, version, calls, strings } = parsed;
    const abilities = (Object.keys(JAVA_ABILITIES) as JavaAbility[]).filter(
      (ability) =>
        calls.some((call) => JAVA_ABILITIES[ability].test(call)) &&
        (ability !== 'reflect' || callsBlindly(parsed)),
    );
    const scriptText = hiddenTextsIn(parsed).join('\n');
    const [secret, open] = [indicatorsIn(scriptText), indicatorsIn(strings.join('\n'))];
    const findings: Finding[] = [
      { code: 'java-can', abilities, hosts: hostsOf([...secret, ...open]) },
    ];
    const hidden = hostsOf(secret)[0] ?? SUSPICIOUS_NAME.exec(scriptText)?.[0];
    const canUseIt =
      abilities.some((one) => /^(start|load|network)$/.test(one)) ||
      calls.some((call) => REFLECTS.test(call));
    if (hidden && canUseIt)
      findings.push({ code: 'java-hides', hidden: shortened(hidden), abilities });
    // An SSH client knows where its own keys are, but has no use for a browser's passwords too.
    const places = [...new Set(`${strings.join('\n')}\n${scriptText}`.match(SECRET_PLACE))];
    const place = places.find((one) => !one.startsWith('.'));
    if (place && abilities.includes('network')) findings.push({ code: 'java-steals', place });
    return {
      facts: {
        java: { name, version, calls: calls.slice(0, MAX_LISTED_CALLS), callCount: calls.length },
      },
      findings,
      indicators: [...secret, ...open],
      scriptText,
    };
  },
};
