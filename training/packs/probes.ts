// Many rules compare a hash of each section or resource with a few values of their own. Each step
// of a condition is slow in WebAssembly, so one probe asks the same question for all of them.

interface Probe {
  name: string;
  loops: string[];
  expression: string;
  hashes: Set<string>;
}

export class Probes {
  private readonly probes = new Map<string, Probe>();

  /** `pack` keeps the names of two packs' probes apart. */
  constructor(private readonly pack: string) {}

  /** `loops` are the heads of the `for any` loops around `expression`. Returns the probe's name. */
  add(loops: string[], expression: string, hash: string): string {
    const key = [...loops, expression].join('\n');
    const name = `${this.pack}_probe_${this.probes.size}`;
    const probe = this.probes.get(key) ?? { name, loops, expression, hashes: new Set() };
    this.probes.set(key, probe);
    probe.hashes.add(hash);
    return probe.name;
  }

  /** As YARA rules, or empty. */
  source(): string {
    const rules = [...this.probes.values()].map(({ name, loops, expression, hashes }) => {
      const test = `"${[...hashes].join(' ')}" contains ${expression}`;
      const condition = loops.reduceRight((body, loop) => `${loop} : (${body})`, test);
      return `rule ${name} { condition: ${condition} }`;
    });
    return rules.length > 0 ? ['import "pe" import "hash"', ...rules].join('\n') : '';
  }
}
