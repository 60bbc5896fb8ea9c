// What the verdict's models know of each corpus file and each backdoor image.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { ByteSource } from '../../src/bytes/byte-source.ts';
import { isTrivial } from '../../src/checks/models/trivial/trivial.ts';
import { shippedModels } from '../../src/cli/model-files.ts';
import { InputError } from '../../src/common/errors.ts';
import { readCode } from '../../src/formats/pe/evidence/code.ts';
import { headerVector, type HeaderVector } from '../../src/formats/pe/header-vector.ts';
import { kindOf, untrainedTarget } from '../../src/formats/pe/kind.ts';
import { parseLayout, parsePe, type PeLayout } from '../../src/formats/pe/parse.ts';
import { examineScope } from '../../src/formats/pe/stubs/scope.ts';
import { openSample } from '../../src/lab/datasets/sample-file.ts';
import { readDetector } from '../../src/models/detector/saved.ts';
import { levelOf, scoreHeaders } from '../../src/models/detector/scoring.ts';
import { loadWholeFileModel } from '../../src/models/whole-file/model.ts';
import type { Scores } from '../../src/verdict/policy.ts';
import { scoresOf } from '../../src/verdict/scores.ts';
import { corpusFile, readCorpusRows } from '../corpus/rows.ts';
import { partOf, publisherGroup } from '../detector/groups.ts';
import { readHeldOutScores } from '../detector/held-out-scores.ts';
import { headerKey } from '../detector/samples.ts';
import { withBlockingSource } from './blocking-source.ts';
import { wholeFileReader } from './whole-file-scores.ts';

/** Below this, and with an ordinary header, no threshold raises an alarm. */
const LOWEST_THRESHOLD = 0.5;

export interface Case extends Scores {
  wholeFile: number;
  /** Only looked into where it could matter. */
  trivial: boolean;
  /** The publisher, or an image's label. */
  group: string;
}

export interface CorpusCase extends Case {
  path: string;
  package: string;
  /** Its publisher had no part in any training or threshold. */
  unseen: boolean;
  /** It is for x86 or x64 Windows. */
  judged: boolean;
}

export interface Cases {
  corpus: CorpusCase[];
  images: Case[];
}

export async function gatherCases(imagesFolder: string): Promise<Cases> {
  const detector = await readDetector(shippedModels);
  const heldOut = await readHeldOutScores();
  const readWholeFile = await wholeFileReader(await loadWholeFileModel(shippedModels));

  async function caseOf(
    id: string,
    source: ByteSource,
    scoreOf: (header: HeaderVector) => Promise<number>,
  ): Promise<Omit<Case, 'group'>> {
    const layout = (await parseLayout(source)) as PeLayout;
    const vector = headerVector(layout);
    const [kind, score] = [kindOf(vector), await scoreOf(vector)];
    const calibration = detector.calibration[kind];
    const header = { kind, score, level: levelOf(score, calibration), calibration, reasons: [] };
    const { wholeFile, trusted } = await readWholeFile(id, source);
    const file = {
      layout,
      header,
      scope: await examineScope(source, layout),
      signature: { trusted },
    };
    if (wholeFile < LOWEST_THRESHOLD && header.level === 'no-signs') {
      return { ...scoresOf(file), wholeFile, trivial: false };
    }
    const pe = await parsePe(source, layout);
    const { compiler, facts } = await readCode(source, pe);
    const evidence = { builtWith: compiler ? [compiler] : [] };
    const trivial = await isTrivial(source, pe, facts);
    return { ...scoresOf({ ...file, evidence }), wholeFile, trivial };
  }

  const corpus: CorpusCase[] = [];
  for (const row of readCorpusRows()) {
    const file = corpusFile(row.sha256);
    if (!existsSync(file)) throw new InputError(`${file} is missing. Run npm run corpus first.`);
    const judged = !untrainedTarget(row);
    const score = judged ? heldOut.get(headerKey(row)) : 0;
    if (score === undefined)
      throw new InputError('The corpus has changed. Train the detector again.');
    corpus.push({
      ...(await withBlockingSource(file, (source) =>
        caseOf(row.sha256, source, async () => score),
      )),
      group: row.publisher,
      path: row.path,
      package: row.package,
      unseen: partOf(publisherGroup(row.publisher)) === 'test',
      judged,
    });
  }

  const images: Case[] = [];
  const shippedScore = async (header: HeaderVector): Promise<number> =>
    (await scoreHeaders(detector, [header]))[0];
  for (const group of await readdir(imagesFolder)) {
    for (const name of await readdir(join(imagesFolder, group))) {
      const read = async (image: ByteSource): Promise<Omit<Case, 'group'>> =>
        caseOf(`${group}/${name}`, await openSample(image), shippedScore);
      images.push({ ...(await withBlockingSource(join(imagesFolder, group, name), read)), group });
    }
  }
  return { corpus, images };
}
