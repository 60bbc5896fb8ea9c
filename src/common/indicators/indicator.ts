// The type of an indicator, apart from the search, which the page does not load.

/** An address or a trace that an analyst can search for elsewhere. */
export interface Indicator {
  kind: 'url' | 'domain' | 'ip' | 'email' | 'wallet' | 'registry' | 'pdb';
  /** As found, and not defanged. */
  value: string;
  offset?: number;
  /** The name of the file inside that it comes from, if it is not this one's own. */
  file?: string;
}
