import { trainBaseline } from '../../src/lab/detector/baseline.ts';
import { calibrate } from '../../src/lab/detector/calibration.ts';
import { prepareSamples } from '../../src/lab/detector/samples.ts';
import { SOURCES } from '../../src/lab/detector/sources.ts';
import { usualTraits } from '../../src/lab/detector/usual.ts';
import { oneVoicePerRow } from '../../src/lab/detector/weights.ts';
import { auc } from '../../src/lab/statistics/roc.ts';
import { DETECTOR_ID, packDetector } from '../../src/models/detector/saved.ts';
import { loadScorer, scoreHeaders } from '../../src/models/detector/scoring.ts';
import { seededRandom } from '../../src/models/training/train-cnn.ts';
import { startWasm } from '../../src/models/wasm.ts';
import { writeFiles } from '../write-files.ts';
import { readTables } from './detector-data.ts';
import type { TrainOptions } from './options.ts';

const REFERENCE_ROWS = 8;

export async function trainDetector({ data, seed, out }: TrainOptions): Promise<void> {
  const random = seededRandom(seed);
  const samples = prepareSamples(await readTables(data), random).filter(
    ({ part }) => part !== 'test',
  );
  await startWasm();
  const networks = await trainBaseline(
    samples.filter(({ part }) => part !== 0),
    random,
  );
  const heldOut = samples.filter(({ part }) => part === 0);
  const scores = await scoreHeaders(
    networks,
    heldOut.map(({ header }) => header),
  );
  const scored = oneVoicePerRow(heldOut.map((sample, i) => ({ ...sample, score: scores[i] })));
  const headers = heldOut.slice(0, REFERENCE_ROWS).map(({ header }) => header);
  const logits = await loadScorer(networks).logits(headers);
  const reference = headers.map((header, i) => ({ header, logit: logits[i] }));
  const saved = {
    ...networks,
    calibration: calibrate(scored),
    usual: usualTraits(samples),
    reference,
  };
  const area = auc(
    scored.filter(({ malware }) => malware),
    scored.filter(({ malware }) => !malware),
  );
  const card = [
    '# Header detector\n',
    `The header paper's MODEL1. Its AUC on ${scored.length} held-out rows of the pooled tables is ${area.toFixed(3)}.`,
    "The tables' ordinary files are old, so this says little about today's software.\n",
    ...SOURCES.map(({ file, credit, licence }) => `- ${file}: ${credit} (licence: ${licence})`),
  ].join('\n');
  await writeFiles(out, {
    ...(await packDetector(saved, { seed })),
    [`${DETECTOR_ID}/card.md`]: `${card}\n`,
  });
}
