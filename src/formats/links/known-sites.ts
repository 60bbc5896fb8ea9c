// The sites that phishing most often imitates, each with its real domains, and the services that relay clicks.
import { getDomain } from 'tldts';
import { wordSet } from '../../common/word-set.ts';

export interface KnownSite {
  /** As it stands in a domain, such as `paypal`. */
  name: string;
  /** The first is the main one. Its name under another ending is not taken for an imitation. */
  domains: string[];
  /** The name is an ordinary word, or one letter away from many, so only exact imitations count. */
  isWord: boolean;
}

// One site to a line. A star marks a name that is a word.
const LIST = `
microsoft.com microsoftonline.com microsoft365.com microsoftedge.com microsoftstore.com microsoftazuread-sso.com microsoftonline-p.com azure.com windows.net live.com msn.com aka.ms msft.net cloud.microsoft
microsoftonline.com microsoft.com microsoftonline-p.com
*office.com office365.com office.net
office365.com office.com microsoft.com
*outlook.com office.com office365.com live.com
hotmail.com live.com
onedrive.com live.com 1drv.ms microsoft.com
sharepoint.com sharepointonline.com microsoft.com
google.com googleapis.com googleusercontent.com googlemail.com googlegroups.com gstatic.com goo.gl
*gmail.com google.com
youtube.com youtu.be youtube-nocookie.com
*apple.com icloud.com me.com
*icloud.com apple.com icloud-content.com
amazon.com amazonaws.com amazonses.com amzn.to media-amazon.com images-amazon.com ssl-images-amazon.com
paypal.com paypal.me paypalobjects.com paypal-communication.com paypal-corp.com
facebook.com facebookmail.com fb.com fbcdn.net meta.com
instagram.com cdninstagram.com facebookmail.com
whatsapp.com whatsapp.net wa.me
linkedin.com lnkd.in licdn.com
*twitter.com x.com t.co
*telegram.org t.me
*discord.com discord.gg discordapp.com
tiktok.com tiktokcdn.com
netflix.com nflxext.com
spotify.com
*yahoo.com yahoogroups.com yimg.com
*adobe.com adobesign.com adobelogin.com
docusign.com docusign.net
dropbox.com dropboxmail.com dropboxusercontent.com
wetransfer.com we.tl
github.com github.io githubusercontent.com
*okta.com oktacdn.com
*zoom.us zoom.com
salesforce.com force.com
*intuit.com
quickbooks.com intuit.com
*ebay.com ebayimg.com
alibaba.com
aliexpress.com
walmart.com
*booking.com
airbnb.com
steamcommunity.com steampowered.com
steampowered.com steamcommunity.com
roblox.com
*dhl.com dhl.de
fedex.com
*ups.com
*usps.com
royalmail.com
*chase.com jpmorgan.com
wellsfargo.com wf.com
bankofamerica.com bofa.com
citibank.com citi.com
capitalone.com
americanexpress.com aexp.com amex.com
mastercard.com
*visa.com
*hsbc.com hsbc.co.uk
barclays.com barclays.co.uk barclaycard.co.uk
lloydsbank.com
natwest.com
*santander.com santanderbank.com
*sparkasse.de
*revolut.com
*stripe.com
*venmo.com
coinbase.com
*binance.com
metamask.io
*ledger.com
trezor.io
*kraken.com
*irs.gov
`;

export const KNOWN_SITES: KnownSite[] = LIST.trim()
  .split('\n')
  .map((line) => {
    const domains = line.replace('*', '').split(' ');
    return { name: domains[0].split('.')[0], domains, isWord: line.startsWith('*') };
  });

const KNOWN_DOMAINS = new Set(KNOWN_SITES.flatMap(({ domains }) => domains));

/** Mailing services count clicks, and social sites shorten links, under these. */
const CLICK_RELAYS = wordSet(`
  list-manage.com mailchi.mp mandrillapp.com sendgrid.net rs6.net constantcontact.com createsend.com cmail19.com
  cmail20.com hubspotlinks.com hs-sites.com exacttarget.com exct.net klaviyomail.com klclick.com klclick1.com
  mailgun.org mjt.lu sendibt2.com sendibt3.com sendibm1.com awstrack.me pstmrk.it sparkpostmail.com spgo.io
  mlsend.com aweber.com getresponse.com convertkit-mail.com convertkit-mail2.com substack.com beehiiv.com
  customeriomail.com intercom-mail.com acemlna.com emltrk.com mimecast.com mimecastprotect.com t.co lnkd.in`);

/** Most newsletters link to their own pages on these. */
const SOCIAL_SITES = wordSet(`
  facebook.com instagram.com twitter.com x.com youtube.com youtu.be linkedin.com tiktok.com github.com
  discord.gg t.me spotify.com`);

/** These put other sites' names before their own: networks that deliver a site, and sites about sites. */
const NAME_CARRIERS = wordSet(`
  edgekey.net edgesuite.net akadns.net akamai.net akamaized.net akamaiedge.net cloudflare.net fastly.net
  trafficmanager.net llnwd.net doubleclick.net omtrdc.net 2o7.net mcas.ms oclc.org archive.org translate.goog
  stackexchange.com slashdot.org about.com fandom.com wikipedia.org sourceforge.net github.io okta.com`);

/** The registrable domain. An IP address, or a name that has none, stands for itself. */
export const siteOf = (host: string): string => getDomain(host) ?? host;

export const isKnownSite = (host: string): boolean => KNOWN_DOMAINS.has(siteOf(host));
export const isSocialSite = (host: string): boolean => SOCIAL_SITES.has(siteOf(host));
export const relaysClicks = (host: string): boolean => CLICK_RELAYS.has(siteOf(host));
export const carriesNames = (host: string): boolean => NAME_CARRIERS.has(siteOf(host));

/** Whether both hosts are one site's, which may have several domains. */
export function isSameSite(host: string, other: string): boolean {
  const [one, two] = [siteOf(host), siteOf(other)];
  return (
    one === two || KNOWN_SITES.some(({ domains }) => domains.includes(one) && domains.includes(two))
  );
}
