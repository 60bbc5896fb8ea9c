// Finds the capabilities that a program's calls add up to.
import { CAPABILITY_CALLS } from './capability-calls.ts';
import { CAPABILITY_RULES, type CapabilityRule } from './capability-rules.ts';
import { CallIndex, type Calls } from './calls.ts';

const split = (lists: string[] = []): string[] => lists.flatMap((names) => names.split(' '));
const WANTED = new Set(
  CAPABILITY_RULES.flatMap(({ id, needs }) => [...split(needs), ...split(CAPABILITY_CALLS[id])]),
);

export interface Match {
  rule: CapabilityRule;
  functions: string[];
}

export function matchCapabilities(calls: Calls): Match[] {
  const index = new CallIndex(calls, WANTED);
  return CAPABILITY_RULES.flatMap((rule) => {
    const groups = rule.needs.map((names) =>
      index.find(split([names])).filter((call) => rule.library?.test(call) ?? true),
    );
    const functions = [
      ...(groups.every(({ length }) => length > 0) ? groups.flat() : []),
      ...index.find(split(CAPABILITY_CALLS[rule.id])),
    ];
    return functions.length > 0 ? { rule, functions } : [];
  });
}
