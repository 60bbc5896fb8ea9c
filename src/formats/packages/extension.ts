// What a browser extension's manifest lets it do.
import type { Reading } from '../format.ts';
import { webAddress } from '../links/unwrap.ts';
import { itemsIn, recordIn, textIn, textsIn, type Settings } from '../settings.ts';
import { shortened } from '../bundles/stock.ts';
import type { ExtensionAbility, ExtensionReach } from './codes.ts';
import { MAX_LISTED_SETTINGS } from './limits.ts';

/** The most telling first. `sites`: it is of use only on the sites that the extension may reach. */
// prettier-ignore
const ABILITIES: [ExtensionAbility, permissions: RegExp, reach?: 'sites' | 'broad'][] = [
  ['cookies', /^cookies$/, 'sites'],
  ['pages', /^/, 'sites'], // Reaching a site is enough, so any permission matches.
  ['traffic', /^webRequest(Blocking)?$/, 'sites'],
  ['debugger', /^debugger$/, 'broad'],
  ['programs', /^(nativeMessaging|experiment_apis)$/, 'broad'],
  ['proxy', /^proxy$/, 'broad'],
  ['mail', /^messagesRead$/, 'broad'],
  ['history', /^history$/, 'broad'],
  ['clipboard', /^clipboardRead$/, 'broad'],
  ['screen', /^(desktop|tab|page)Capture$/, 'broad'],
  ['extensions', /^management$/, 'broad'],
  ['search', /^chrome_(settings|url)_overrides$/, 'broad'],
  ['files', /^file:/, 'broad'],
  ['current-page', /^activeTab$/],
  ['personal', /^(identity\.email|geolocation|bookmarks|topSites)$/],
  ['downloads', /^downloads$/],
  ['tabs', /^(tabs|webNavigation)$/],
];
const SITE_PATTERN = /^(?:\*|https?|wss?):\/\/(?:\*\.)?([^/:]+)/;
/** A pattern such as `*://*.com/*` is as good as every site. */
const isEverySite = (pattern: string): boolean =>
  pattern === '<all_urls>' ||
  /^[^.]+$/.test(SITE_PATTERN.exec(pattern)?.[1].replace('localhost', '.') ?? '.');
const STORES = /(^|\.)(google\.com|microsoft\.com|mozilla\.(org|net)|thunderbird\.net|opera\.com)$/;

function codeSourcesOf({ content_security_policy: policy }: Settings): string[] {
  const rules = textIn(policy) ?? textIn(recordIn(policy).extension_pages) ?? '';
  const sources = /script-src([^;]*)/.exec(rules)?.[1].split(/\s+/) ?? [];
  return sources
    .flatMap((source) => SITE_PATTERN.exec(source)?.[1] ?? [])
    .filter((host) => !/^(localhost|127\.0\.0\.1)$/.test(host));
}

function updateHostOf(manifest: Settings): string | undefined {
  const firefox = recordIn(
    recordIn(manifest.browser_specific_settings ?? manifest.applications).gecko,
  );
  const host = webAddress(textIn(manifest.update_url ?? firefox.update_url) ?? '')?.hostname;
  return host && !STORES.test(host) ? host : undefined;
}

const listed = (texts: string[]): string[] =>
  [...new Set(texts)].slice(0, MAX_LISTED_SETTINGS).map(shortened);

export function readExtension(manifest: Settings): Pick<Reading, 'findings' | 'facts'> {
  const contentScripts = itemsIn(manifest.content_scripts).map(recordIn);
  const permissions = [
    // An optional permission takes only one click.
    ...[
      'permissions',
      'host_permissions',
      'optional_permissions',
      'optional_host_permissions',
    ].flatMap((key) => textsIn(manifest[key])),
    ...contentScripts.flatMap(({ matches }) => textsIn(matches)),
    ...['experiment_apis', 'chrome_settings_overrides', 'chrome_url_overrides'].filter(
      (key) => manifest[key],
    ),
  ];
  const hosts = listed(permissions.flatMap((pattern) => SITE_PATTERN.exec(pattern)?.[1] ?? []));
  const sites = permissions.some(isEverySite) ? 'all' : hosts;
  const granted = ABILITIES.filter(
    ([, needed, reach]) =>
      permissions.some((one) => needed.test(one)) && (reach !== 'sites' || sites.length > 0),
  );
  const [codeFrom, updatesFrom] = [listed(codeSourcesOf(manifest)), updateHostOf(manifest)];
  const reach: ExtensionReach = {
    abilities: granted.map(([ability]) => ability),
    sites,
    codeFrom,
    updatesFrom,
    isBroad:
      sites === 'all' ||
      codeFrom.length > 0 ||
      updatesFrom !== undefined ||
      granted.some(([ability, , reach]) => reach === 'broad' || ability === 'cookies'),
  };
  const { scripts, service_worker: worker, page } = recordIn(manifest.background);
  const started = [scripts, worker, page, ...contentScripts.map(({ js }) => js)].flatMap(textsIn);
  return {
    findings: [{ code: 'extension-can', ...reach }],
    facts: { extension: { permissions: listed(permissions), scripts: listed(started) } },
  };
}
