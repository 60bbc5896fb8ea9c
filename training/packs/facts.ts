// How each publisher says what a rule detects.
import type { RuleFacts } from '../../src/checks/rules/packs/pack.ts';
import type { ParsedRule } from '../../src/checks/rules/packs/parse-rule.ts';

type Facts = Omit<RuleFacts, 'date'>;

function familyName(words: string[]): string | null {
  // Capitals for the first letter, and for designations such as APT28.
  const name = words
    .join(' ')
    .replace(/^(apt|ta|uac|unc|uta)(?=\d)|^./, (start) => start.toUpperCase());
  return name || null;
}

export function reversingLabsFacts({ meta }: ParsedRule): Facts {
  const kind = meta.tc_detection_type === 'PUA' ? 'tool' : 'malware';
  return { family: meta.tc_detection_name ?? null, kind };
}

/** Rules are named as in `win_lumma_auto`. */
export function malpediaFacts({ name }: ParsedRule): Facts {
  const words = name.split('_').slice(1, -1);
  return { family: words[0] === 'unidentified' ? null : familyName(words), kind: 'generated' };
}

// Sekoia.io's rules have no field for the family, so it is what remains of a name such as
// `infostealer_win_lumma_strings_aug23` without its category, platform, method and date.
const TOOL = /^(tool|hacktool|recotool|miner|vpn|yara)_/;
const TRAIT = /(^|_)(gen|generic|technique|suspicious|susp)(_|$)|^malicious_/;
const CATEGORY =
  /^(apt|backd?oor|bot(net)?|builder|clipper|crime(ware)?|crybercrime|crypter|downloader|dropper|exploit|(hack|reco)?tool|implant|(info)?stealer|installer|keylogger|launcher|loader|malware|miner|ransomware|rat|rootkit|rule|spyware|trojan|unk(nown)?|vpn|webshell|wiper|yara)$/;
const PLATFORM = /^(win|lin(ux)?|mac|mul|pe|lnk|zip)$/;
const METHOD_OR_DATE =
  /^(str(ings?)?|\d{1,2}|20\d\d|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\d{2,4})$/;

export function sekoiaFacts({ name }: ParsedRule): Facts {
  if (TRAIT.test(name)) return { family: null, kind: 'trait' };
  const words = name
    .split('_')
    .filter((word) => !PLATFORM.test(word) && !METHOD_OR_DATE.test(word));
  const start = words.findIndex((word) => !CATEGORY.test(word));
  return {
    family: start < 0 ? null : familyName(words.slice(start)),
    kind: TOOL.test(name) ? 'tool' : 'malware',
  };
}
