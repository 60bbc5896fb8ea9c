// Scans each corpus file and each backdoor image once, and keeps all that the policy needs to judge it again.
import { existsSync } from 'node:fs';
import { appendFile, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ByteSource } from '../../src/bytes/byte-source.ts';
import type { Entry } from '../../src/bytes/entry.ts';
import type { WholeFileJudgement } from '../../src/checks/models/answers.ts';
import { InputError } from '../../src/common/errors.ts';
import type { Finding, Gap } from '../../src/formats/finding.ts';
import { headerVector } from '../../src/formats/pe/header-vector.ts';
import { untrainedTarget } from '../../src/formats/pe/kind.ts';
import { examineScope } from '../../src/formats/pe/stubs/scope.ts';
import { openSample } from '../../src/lab/datasets/sample-file.ts';
import { withPlausibleEntry } from '../../src/lab/images/disarm.ts';
import type { Checks } from '../../src/scan/checks.ts';
import type { Scores } from '../../src/verdict/policy.ts';
import { scoresOf } from '../../src/verdict/scores.ts';
import { CACHE } from '../corpus/paths.ts';
import { corpusFile, readCorpusRows } from '../corpus/rows.ts';
import { isUnseen } from '../detector/groups.ts';
import { withBlockingSource } from './blocking-source.ts';
import { scanWith } from './scan.ts';

/** Delete this file after a change to any check, model or pack. A change to the policy needs no new scan. */
const CASES_CACHE = join(CACHE, 'verdict-cases.jsonl');
const MODEL_FINDING = /^(?:whole-file-|header-|models-|untrained-)/;

interface Evidence {
  scores: Scores & { wholeFile: number };
  /** All but those of the models. */
  findings: Finding[];
  gaps: Gap[];
}

export interface Case extends Evidence {
  /** The publisher, or an image's label. */
  group: string;
  entry: Entry;
}

export interface CorpusCase extends Case {
  package: string;
  /** Its publisher had no part in any training or threshold. */
  unseen: boolean;
}

export interface Cases {
  /** The x86 and x64 Windows programs. */
  corpus: CorpusCase[];
  images: Case[];
}

async function evidenceOn(entry: Entry, checks: Checks): Promise<Evidence> {
  const model = await checks.wholeFileModel();
  const judgements: WholeFileJudgement[] = [];
  const judge: typeof model.judge = (features) =>
    judgements[judgements.push(model.judge(features)) - 1];
  const { pe, evidence, signature, findings, gaps } = await scanWith(entry, {
    ...checks,
    wholeFileModel: async () => ({ ...model, judge }),
  });
  const scores = scoresOf({
    layout: pe!,
    scope: await entry.open((source) => examineScope(source, pe!)),
    header: await checks.judge(headerVector(pe!)),
    // The outermost file is judged before those inside it.
    wholeFile: judgements[0],
    evidence: evidence as never,
    signature,
    found: [...findings, ...gaps],
  });
  return {
    scores: scores as Evidence['scores'],
    findings: findings.filter(({ code }) => !MODEL_FINDING.test(code)),
    gaps,
  };
}

export async function gatherCases(imagesFolder: string, checks: Checks): Promise<Cases> {
  const lines = existsSync(CASES_CACHE)
    ? (await readFile(CASES_CACHE, 'utf8')).trim().split('\n')
    : [];
  const kept = new Map<string, Evidence>(lines.map((line) => JSON.parse(line)));
  async function caseOf(id: string, group: string, entry: Entry): Promise<Case> {
    if (!kept.has(id)) {
      kept.set(id, await evidenceOn(entry, checks));
      await appendFile(CASES_CACHE, `${JSON.stringify([id, kept.get(id)])}\n`);
    }
    return { ...kept.get(id)!, group, entry };
  }

  const images: Case[] = [];
  for (const group of await readdir(imagesFolder)) {
    for (const name of await readdir(join(imagesFolder, group))) {
      const decode = async (image: ByteSource): Promise<ByteSource> =>
        withPlausibleEntry(await openSample(image));
      // It is decoded in memory only.
      const source = await withBlockingSource(join(imagesFolder, group, name), decode);
      images.push(
        await caseOf(`${group}/${name}`, group, {
          path: 'program',
          size: source.size,
          open: (use) => use(source),
        }),
      );
    }
  }

  const corpus: CorpusCase[] = [];
  for (const row of readCorpusRows().filter((one) => !untrainedTarget(one))) {
    const { sha256, publisher, path, size } = row;
    const file = corpusFile(sha256);
    if (!existsSync(file)) throw new InputError(`${file} is missing. Run npm run corpus first.`);
    const entry: Entry = { path, size, open: (use) => withBlockingSource(file, use) };
    corpus.push({
      ...(await caseOf(sha256, publisher, entry)),
      package: row.package,
      unseen: isUnseen(publisher),
    });
  }
  return { corpus, images };
}
