// The rule packs and the list of abused certificates, each pinned to a revision of its repository.
import type { RuleFacts } from '../../src/checks/rules/packs/pack.ts';
import type { ParsedRule } from '../../src/checks/rules/packs/parse-rule.ts';
import { malpediaFacts, reversingLabsFacts, sekoiaFacts } from './facts.ts';

export interface Published {
  id: string;
  title: string;
  /** Its page, below which GitHub serves its archives. */
  home: string;
  revision: string;
  /** Of that revision. */
  date: string;
  licence: string;
  /** The file that states the licence. */
  licenceFile: string;
  /** The paths of the files that are used. */
  content: RegExp;
  /** Of those files and the licence: see `contentHash`. */
  sha256: string;
  /** Absent for the list of certificates. */
  factsOf?(rule: ParsedRule): Omit<RuleFacts, 'date'>;
}

export const PUBLISHED_PACKS: Published[] = [
  {
    id: 'reversinglabs',
    title: 'ReversingLabs',
    home: 'https://github.com/reversinglabs/reversinglabs-yara-rules',
    revision: 'd5a78f30a1669a3dc576d45a77eeba9476795155',
    date: '2024-03-18',
    licence: 'MIT',
    licenceFile: 'LICENSE',
    content: /^yara\/(?!certificate\/).*\.yara$/,
    sha256: 'a8d04cd8e961b77b557004b1e531a2a2732f4c0207c966bd91a7b39e1668f5ab',
    factsOf: reversingLabsFacts,
  },
  {
    id: 'sekoia',
    title: 'Sekoia',
    home: 'https://github.com/SEKOIA-IO/Community',
    revision: '0cfec8bbe51bc92b4d612e53312f158b7597b151',
    date: '2026-07-08',
    licence: 'DRL 1.1',
    licenceFile: 'LICENSE.md',
    content: /^yara_rules\/.*\.yar$/,
    sha256: '133f84e0fe14a3ce52a0adc6a905f9b6a1929d3251fc349f81996054f834403a',
    factsOf: sekoiaFacts,
  },
  {
    id: 'malpedia',
    title: 'Malpedia',
    home: 'https://github.com/malpedia/signator-rules',
    revision: '6558c417dcf07146b1309b6acde6be0aa96dea10',
    date: '2024-11-11',
    licence: 'CC BY-SA 4.0',
    licenceFile: 'README.md',
    content: /^rules\/.*\.yar$/,
    sha256: 'd66577b254bd767bbf07264dbf27359cd6c06d881c57620edb0f8d7dbae75a71',
    factsOf: malpediaFacts,
  },
  {
    id: 'certgraveyard',
    title: 'Cert Graveyard',
    home: 'https://github.com/tjnel/certgraveyard_yara',
    revision: '823b578a86396c3ac2796dd001d029bc528291ea',
    date: '2026-08-22',
    licence: 'MIT',
    licenceFile: 'LICENSE',
    content: /^data\/cert_graveyard_database\.csv$/,
    sha256: '122170213966cddedd3ca1c6cbad83c32033ca64adc314f2545445fc7a570bfb',
  },
];
