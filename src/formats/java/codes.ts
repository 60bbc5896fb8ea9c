// The findings and facts of Java classes.

export type JavaAbility =
  'start' | 'load' | 'native' | 'network' | 'delete' | 'clipboard' | 'screen' | 'reflect';

export interface JavaCan {
  abilities: JavaAbility[];
  /** The sites that its constants name. */
  hosts: string[];
}

declare module '../finding.ts' {
  interface FindingData {
    'java-can': JavaCan;
    /** `place` is where passwords or keys are kept. */
    'java-steals': { place: string };
    /** `hidden` is an address or a name that the class puts together from numbers or base 64. */
    'java-hides': { hidden: string; abilities: JavaAbility[] };
  }

  interface FactData {
    java: { name: string; version: number; calls: string[]; callCount: number };
  }
}
