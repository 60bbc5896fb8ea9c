// What a package does, gathered from its manifests, its scripts and its classes.
import type { Finding } from '../formats/finding.ts';
import type { JavaCan } from '../formats/java/codes.ts';
import { JAVA_ABILITIES } from '../formats/java/class.ts';
import { lastPartOf } from '../formats/names.ts';
import type { ManifestFacts, PackagePlan } from '../formats/packages/codes.ts';
import { MAX_LISTED_SETTINGS } from '../formats/packages/limits.ts';
import { MAX_HOSTS } from '../formats/script/limits.ts';
import type { Report } from '../report/report.ts';
import { without, type Collected, type Collector } from './collector.ts';
import { PackageHooks } from './package-hooks.ts';

/** The package's own manifests lie at its top or in its one folder. Deeper ones belong to what it bundles. */
const OWN_MANIFEST = /^([^/]+\/)?(\.vscode\/)?[^/]+$|\.data\/(pure|plat)lib\/[^/]+$/;
const SERVICE =
  /(systemd\/(system|user)\/[^/]+\.service|Library\/Launch(Agents|Daemons)\/[^/]+\.plist)$/;
/** A compressed tar archive takes these over from the package in it. */
const ABOUT_A_PACKAGE: Finding['code'][] = ['package-runs', 'package-plain', 'extension-can'];

export class PackageContents implements Collector {
  private readonly hooks = new PackageHooks();
  private readonly taken: Finding[] = [];
  private readonly installed = { files: 0, services: 0 };
  private facts: Collected['facts'] = {};
  private java?: JavaCan;

  constructor(
    private readonly plan: PackagePlan,
    private readonly name: string,
  ) {}

  take(child: Report): Report {
    const path = child.file.name.slice(this.name.length + 1);
    const isOwn = OWN_MANIFEST.test(path);
    this.hooks.addFile(path, child);
    const [, when] = this.plan.hooks?.find(([pattern]) => pattern.test(path)) ?? [];
    if (when) this.hooks.addHook({ when, file: lastPartOf(path) }, path);
    const { manifest, extension } = child.facts ?? {};
    if (manifest && isOwn && child.file.role !== 'package') this.addManifest(manifest, path);
    // npm runs the install scripts of the packages that one brings with it, too.
    else if (this.plan.isInstalled && /^package\/node_modules\//.test(path))
      for (const hook of manifest?.hooks ?? [])
        if (hook.when === 'install') this.hooks.addHook(hook, path);
    if (extension && isOwn) this.facts = { ...this.facts, extension };
    if (!this.plan.ownFiles?.test(path)) {
      this.installed.files++;
      this.installed.services += Number(SERVICE.test(path));
    }

    const reach = child.findings.filter(({ code }) => code === 'extension-can' && isOwn);
    this.taken.push(...reach);
    const java = child.findings.filter((finding) => finding.code === 'java-can');
    if (child.file.format !== 'class') return without(child, reach);
    for (const found of java) this.addClass(found);
    return without(child, java);
  }

  private addManifest({ name, version, hooks }: ManifestFacts, path: string): void {
    for (const hook of hooks) this.hooks.addHook(hook, path);
    const known = this.facts?.manifest;
    const manifest = {
      ...(known?.name ? known : { name, version }),
      hooks: [...(known?.hooks ?? []), ...hooks].slice(0, MAX_LISTED_SETTINGS),
    };
    this.facts = { ...this.facts, manifest };
  }

  private addClass({ abilities, hosts }: JavaCan): void {
    const known = this.java ?? { abilities: [], hosts: [] };
    const all = Object.keys(JAVA_ABILITIES) as JavaCan['abilities'];
    this.java = {
      abilities: all.filter((one) => abilities.includes(one) || known.abilities.includes(one)),
      hosts: [...new Set([...known.hosts, ...hosts])].slice(0, MAX_HOSTS),
    };
  }

  collected(): Collected {
    const { isInstalled, ownFiles } = this.plan;
    const installed = ownFiles && { ...this.installed };
    const runs = this.hooks.mostTelling();
    const findings = [...this.taken];
    if (this.java) findings.push({ code: 'java-can', ...this.java });
    if (runs) findings.push({ code: 'package-runs', ...runs, installed });
    else if (isInstalled) findings.push({ code: 'package-plain', installed });
    return { findings, facts: this.facts };
  }
}

/** A .tgz file is the package that it holds, to whoever downloads it. */
export class CompressedPackage implements Collector {
  private found: Collected = { findings: [] };

  take(child: Report): Report {
    const { format, type, role } = child.file;
    if (role !== 'package' || this.found.file) return child;
    const findings = child.findings.filter(({ code }) => ABOUT_A_PACKAGE.includes(code));
    const manifest = child.facts?.manifest;
    this.found = { findings, file: { format, type, role }, facts: manifest && { manifest } };
    return without(child, findings);
  }

  collected(): Collected {
    return this.found;
  }
}
