// Weighs who an e-mail claims to be from.
import type { Finding } from '../finding.ts';
import type { MailOrigin } from '../format.ts';
import { imitatorOf } from '../links/imitation.ts';
import { isKnownSite, isSameSite, KNOWN_SITES, siteOf } from '../links/known-sites.ts';
import type { MailFacts } from './codes.ts';
import { domainOf } from './headers.ts';

const MAX_RECIPIENT_DOMAINS = 5;
const MAX_PASSWORDS = 6;
const MAX_SEARCHED_CHARACTERS = 65_536;
/** What follows a firm's name where a sender poses as that firm. */
const DEPARTMENT =
  /\b(?:support|security|service|services|team|account|accounts|billing|customer|alert|alerts|notification|notifications|center|centre|help|desk|online|inc|365|the)\b|[^a-z]/g;
const PASSWORD =
  /(?:\b(?:pass(?:word|wort|code|phrase)?|pwd?|kennwort|mot de passe|contrase[ñn]a|senha|wachtwoord|has[łl]o)|пароль|パスワード|密码)(?![\p{L}])(?:[^\n:=：]{0,60}?(?:[:=：]|\s(?:is|ist|est|es|lautet)\b:?|\s[-–]\s)|(?= +\S*\d))\s{0,9}(\S{2,64})/giu;

const BEFORE_PASSWORD = /(\S{2,64}) (?:as|is) (?:the|your) (?:\w{1,20} )?pass(?:word|code)\b/gi;
const ON_NEXT_LINE = /\bpass(?:word|code)\b[^\n]{0,60}\n\s{0,9}(\S{3,64})[ \t\r]{0,9}$/gim;

/** The words that follow "password", with and without the marks around them. */
export function passwordsIn(text: string): string[] {
  const start = text.slice(0, MAX_SEARCHED_CHARACTERS);
  const words = [BEFORE_PASSWORD, PASSWORD, ON_NEXT_LINE].flatMap((pattern) =>
    Array.from(start.matchAll(pattern), ([, word]) => word),
  );
  const forms = words.flatMap((word) => [word.replace(/^["'“‘«(*[]+|["'”’»)*\].,;]+$/g, ''), word]);
  return [...new Set(forms)].filter(Boolean).slice(0, MAX_PASSWORDS);
}

/** The well-known site, or the recipient's own, that the sender's display name poses as. */
function siteInName(from: string, recipients: string[]): string | undefined {
  const name = from
    .slice(0, Math.max(0, from.lastIndexOf('<')))
    .trim()
    .toLowerCase();
  const written = /^(?:\S*@)?([\w-]+(?:\.[\w-]+)+)$/.exec(name)?.[1];
  if (written) {
    const isTrusted = isKnownSite(written) || recipients.some((own) => isSameSite(own, written));
    return isTrusted ? siteOf(written) : undefined;
  }
  const bare = name.replace(DEPARTMENT, '');
  return KNOWN_SITES.find((site) => !site.isWord && site.name === bare)?.domains[0];
}

export function originOf({ from, to, authentication, bulk }: MailFacts): MailOrigin {
  const recipients = new Set(
    to
      .split(',')
      .map((one) => domainOf(one.trim()))
      .filter(Boolean),
  );
  return {
    sender: domainOf(from),
    recipients: [...recipients].slice(0, MAX_RECIPIENT_DOMAINS),
    isConfirmed: authentication?.sender === 'confirmed',
    // A mailing list changes what it passes on, so that mail often fails the check.
    isForged: authentication?.sender === 'forged' && bulk !== 'list',
    bulk,
  };
}

/** Anyone can write a list's headers, so the list must have passed the server's checks itself. */
const cameThroughList = ({ authentication, listDomains = [] }: MailFacts): boolean =>
  listDomains.some((list) => authentication?.passed.some((domain) => isSameSite(domain, list)));

export function judgeSender(
  mail: MailFacts,
  { sender, recipients, isConfirmed, isForged }: MailOrigin,
): Finding[] {
  const findings: Finding[] = [];
  if (isForged) findings.push({ code: 'mail-forged', domain: sender });
  else if (/forged|doubted/.test(mail.authentication?.sender ?? '') && !cameThroughList(mail))
    findings.push({ code: 'mail-doubted', domain: sender });
  const imitator = sender && imitatorOf(sender, recipients);
  // Firms send from names such as paypal.example.com, which their own partners run.
  if (imitator && !(imitator.how === 'subdomain' && isConfirmed))
    findings.push({ code: 'sender-imitates', ...imitator });
  const posedAs = mail.bulk !== 'list' && sender && siteInName(mail.from, recipients);
  const isOwnName = posedAs && siteOf(sender).split('.')[0] === posedAs.split('.')[0];
  if (posedAs && !isOwnName && !isSameSite(posedAs, sender))
    findings.push({ code: 'sender-poses', host: sender, of: posedAs });
  return findings;
}
