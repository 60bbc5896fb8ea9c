// Which endings make a dotted name a domain, and which hosts say nothing about a file.
import { parse } from 'tldts';
import { wordSet } from '../word-set.ts';
import { ipRangeOf } from './ip-addresses.ts';

/** Hardly ever the end of a file's or a variable's name. */
export const PLAIN_ENDINGS = wordSet('com net org edu gov biz ru su cn tk onion invalid');
/** These count where the name stands alone or has a port, as code is full of `style.top`. */
export const AMBIGUOUS_ENDINGS = wordSet(`
  info xyz top site online club shop store live icu vip fun website tech cloud pro cfd sbs
  cyou buzz lol example test io me co ws pw ml ga cf gq gg ly tv eu us uk de fr nl br jp kr ir
  ua kz by vn tr cz ch se dk fi hu es it au nz tw hk za mx`);

/**
 * Whether the name ends as any registered domain may. That is too little to go by alone, as
 * `setup.py`, `libdl.so` and `date.today` do too.
 */
export function hasPublicSuffix(host: string): boolean {
  return parse(host.toLowerCase(), { extractHostname: false }).isIcann === true;
}

/**
 * Certificate authorities, schemas and standards, licences, what runtimes link to, and three names
 * that Brotli's dictionary spells by chance.
 */
const NOISE = wordSet(`
  digicert.com verisign.com symantec.com symcb.com symcd.com symauth.com thawte.com geotrust.com
  globalsign.com globalsign.net sectigo.com comodoca.com comodo.com comodo.net usertrust.com
  entrust.net certum.pl certum.eu godaddy.com starfieldtech.com ssl.com identrust.com startssl.com
  letsencrypt.org lencr.org amazontrust.com pki.goog quovadisglobal.com
  w3.org xmlsoap.org openxmlformats.org oasis-open.org purl.org xml.org json-schema.org tempuri.org
  datacontract.org ns.adobe.com iptc.org color.org iec.ch ietf.org rfc-editor.org iana.org
  unicode.org whatwg.org ecma-international.org iso.org ogp.me schema.org relaxng.org
  gnu.org fsf.org apache.org opensource.org creativecommons.org mozilla.org scripts.sil.org spdx.org
  microsoft.com aka.ms asp.net dot.net mono-project.com golang.org go.dev gopkg.in rust-lang.org
  yaml.org protobuf.dev semver.org type.googleapis.com type.googleprod.com
  docs.rs llvm.org python.org openssl.org curl.se curl.haxx.se zlib.net libpng.org java.sun.com
  nsis.sf.net jrsoftware.org upx.sf.net thing.org tos.org the.com`);
/** Hosts that anyone can publish on, where only these places are noise. */
const NOISY_PLACES =
  /^\w+:\/\/github\.com\/(rust-lang|golang|dotnet|llvm|msys2|clap-rs)\/[\w.-]+\/?(issues|wiki|pull|$)/i;
const CERTIFICATE_PATH =
  /^\w+:\/\/((ocsp|crl\d*|cacerts?)\.|[\w-]{1,63}\.ocsp-certum\.com(0.{0,3})?$)|\.(crl|crt|cer|p7c)(0.{0,3})?$/i;
const THIS_COMPUTER = wordSet('localhost 0.0.0.0');

export function isNoisyHost(host: string): boolean {
  const labels = host.toLowerCase().split('.');
  return (
    THIS_COMPUTER.has(labels.join('.')) ||
    ipRangeOf(host) === 'loopback' ||
    [2, 3].some((n) => NOISE.has(labels.slice(-n).join('.')))
  );
}

export function isNoisyUrl(url: string, host: string): boolean {
  const isReserved = /(^|\.)(invalid|example|test|example\.(com|net|org))$/i.test(host);
  return !isReserved && (isNoisyHost(host) || NOISY_PLACES.test(url) || CERTIFICATE_PATH.test(url));
}
