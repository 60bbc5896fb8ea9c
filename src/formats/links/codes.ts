// The findings and facts of links, wherever they are.

/** A link as a file states it. */
export interface Link {
  address: string;
  /** The text that a reader sees in its place. */
  shown?: string;
  isQrCode?: boolean;
  /** It stands among sentences, where people also quote servers by their numbers. */
  isQuoted?: boolean;
}

/** A link once its redirects are undone. */
export interface ResolvedLink extends Link {
  host: string;
  /** The hosts of the redirects around it, the outermost first. */
  via: string[];
}

/** How a host passes for a site that it is not. */
export type Imitation = 'letters' | 'misspelling' | 'subdomain' | 'extra-words' | 'ending';

export interface Imitator {
  host: string;
  how: Imitation;
  /** The domain that it imitates. */
  of: string;
}

export type LinkTrick =
  | ({ trick: 'imitates' } & Imitator)
  | { trick: 'shows-another' | 'before-at'; host: string; of: string }
  | { trick: 'disguised-file'; host: string; name: string }
  | { trick: 'mixed-alphabets' | 'ip-address' | 'share'; host: string };

export interface LinkFacts {
  /** The misleading ones come first. */
  listed: ResolvedLink[];
  count: number;
  /** The registrable domains that they lead to. */
  sites: string[];
}

declare module '../finding.ts' {
  interface FindingData {
    'link-misleads': LinkTrick & { isQrCode: boolean };
    /** `host` is absent where the code holds no web address. */
    'qr-code': { host?: string };
    /** Some pictures are of a kind or a size in which no QR code is looked for. */
    'qr-unread': { isMailed: boolean };
    /** A pasted address that runs code or starts a program, such as `javascript:`. */
    'link-runs': { scheme: string };
    /** A text that is nothing but web addresses. */
    'link-plain': { host: string };
  }

  interface FactData {
    links: LinkFacts;
  }
}
