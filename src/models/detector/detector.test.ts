import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { readCorpusRows } from '../../../training/corpus/rows.ts';
import { shippedModels } from '../../cli/model-files.ts';
import { memorySource } from '../../bytes/byte-source.ts';
import { HEADER_FIELDS, headerVector } from '../../formats/pe/header-vector.ts';
import { kindOf, untrainedTarget } from '../../formats/pe/kind.ts';
import { parseLayout } from '../../formats/pe/parse.ts';
import { packedProgram } from '../../samples/programs.ts';
import { startWasm } from '../../ml/wasm.ts';
import { TRAIT_LABELS } from '../../verdict/wording/traits.ts';
import { loadDetector } from './detector.ts';
import { peerGroupOf } from './reasons.ts';
import { packDetector, readDetector } from './saved.ts';
import { TRAITS } from './traits.ts';

// Made up to look like a packed dropper: 32-bit, no protections, an entry point past its code.
// prettier-ignore
const DROPPER = {
  Machine: 0x14c, NumberOfSections: 7, PointerToSymbolTable: 0, NumberOfSymbols: 0,
  SizeOfOptionalHeader: 224, Characteristics: 0x10f, MajorLinkerVersion: 6, MinorLinkerVersion: 0,
  SizeOfCode: 4096, SizeOfInitializedData: 2_800_000, SizeOfUninitializedData: 0,
  AddressOfEntryPoint: 3_000_000, BaseOfCode: 4096, ImageBase: 0x40_0000, SectionAlignment: 4096,
  FileAlignment: 512, MajorOperatingSystemVersion: 4, MinorOperatingSystemVersion: 0,
  MajorImageVersion: 0, MinorImageVersion: 0, MajorSubsystemVersion: 4, MinorSubsystemVersion: 0,
  SizeOfImage: 3_200_000, SizeOfHeaders: 1024, CheckSum: 0, Subsystem: 2, DllCharacteristics: 0,
  SizeOfStackReserve: 0x10_0000, SizeOfHeapReserve: 0x10_0000, SizeOfHeapCommit: 4096,
  LoaderFlags: 0, NumberOfRvaAndSizes: 16,
};
const corpus = readCorpusRows().filter((row) => !row.stub && !untrainedTarget(row));
const ordinary = corpus.filter((_, i) => i % 40 === 0);
const logitOf = ({ score }) => Math.log(score / (1 - score));

let detector;
let saved;
beforeAll(async () => {
  await startWasm();
  detector = await loadDetector(shippedModels);
  saved = await readDetector(shippedModels);
});

test('it reproduces its reference output, and notices when it does not', async () => {
  expect(await detector.selfCheck()).toBe(true);
  const reference = saved.reference.map((row) => ({ ...row, logit: row.logit + 0.01 }));
  const files = await packDetector({ ...saved, reference }, {});
  const drifted = await loadDetector(async (path) => files[path]);
  expect(await drifted.selfCheck()).toBe(false);
  drifted.dispose();
});

test('loading, predicting and disposing leave no tensors', async () => {
  const before = tf.memory().numTensors;
  const another = await loadDetector(shippedModels);
  await another.predict(DROPPER);
  another.dispose();
  expect(tf.memory().numTensors).toBe(before);
});

test('it flags a dropper and a crypter, and leaves ordinary files alone', async () => {
  expect((await detector.predict(DROPPER)).level).toMatch(/^(suspicious|malware-like)$/);
  const crypter = headerVector(await parseLayout(memorySource(packedProgram())));
  expect((await detector.predict(crypter)).level).toBe('malware-like');
  const detections = await Promise.all(ordinary.map((row) => detector.predict(row)));
  const flagged = detections.filter(({ level }) => level !== 'no-signs');
  expect(flagged.length / ordinary.length).toBeLessThan(0.03);
});

test('no checksum changes any part of an answer', async () => {
  for (const header of [DROPPER, ...ordinary.slice(0, 10)]) {
    const answers = [0, 1, header.SizeOfImage, 0xffff_ffff].map((CheckSum) =>
      detector.predict({ ...header, CheckSum }),
    );
    const [first, ...others] = await Promise.all(answers);
    expect(others).toEqual([first, first, first]);
  }
});

test.each([0, 0xffff_ffff])(
  'a header whose fields are all %i still gets a score',
  async (value) => {
    const { score, reasons } = await detector.predict(
      Object.fromEntries(HEADER_FIELDS.map((field) => [field, value])),
    );
    expect(score).toBeGreaterThan(0);
    expect(score).toBeLessThan(1);
    expect(JSON.stringify(reasons)).not.toMatch(/NaN|null|Infinity/);
  },
);

describe('reasons', () => {
  const reset = (header, reasons) =>
    reasons.reduce((changed, { label }) => {
      const trait = TRAITS.find((candidate) => TRAIT_LABELS[candidate.key] === label);
      return trait.write(changed, saved.usual[peerGroupOf(header)][trait.key].value);
    }, header);

  test('resetting any one moves the score by just what it claims, each way', async () => {
    const signs = new Set();
    for (const header of [DROPPER, ...ordinary.slice(0, 30)]) {
      const detection = await detector.predict(header);
      for (const reason of detection.reasons) {
        const after = await detector.predict(reset(header, [reason]));
        expect(logitOf(detection) - logitOf(after)).toBeCloseTo(reason.effect, 3);
        signs.add(Math.sign(reason.effect));
      }
    }
    expect(signs.size).toBe(2);
  });

  test('support the level, and a value is unusual exactly where it counts against', async () => {
    const mixtures = ordinary.map((row) => ({ ...row, DllCharacteristics: 0, SizeOfCode: 4096 }));
    const seen = { alarm: 0, quiet: 0 };
    for (const header of [DROPPER, ...ordinary.slice(0, 40), ...mixtures.slice(0, 80)]) {
      const { level, reasons } = await detector.predict(header);
      const isAlarm = level !== 'no-signs';
      for (const { label, value, usual, effect } of reasons) {
        const trait = TRAITS.find((candidate) => TRAIT_LABELS[candidate.key] === label);
        const { common } = saved.usual[peerGroupOf(header)][trait.key];
        const own = trait.read(header);
        const inRange = trait.type === 'amount' && common[0] <= own && own <= common[1];
        expect(effect > 0).toBe(isAlarm);
        expect(inRange || usual.split(/ to |, or /).includes(value) || usual === value).toBe(
          !isAlarm,
        );
        expect(value + usual).not.toContain('%');
        seen[isAlarm ? 'alarm' : 'quiet']++;
      }
    }
    expect(Math.min(seen.alarm, seen.quiet)).toBeGreaterThan(10);
  });

  test("resetting a dropper's top reasons together lowers its score more than any one", async () => {
    const detection = await detector.predict(DROPPER);
    const against = detection.reasons.filter(({ effect }) => effect > 0);
    const after = await detector.predict(reset(DROPPER, against));
    expect(logitOf(detection) - logitOf(after)).toBeGreaterThan(against[0].effect);
  });

  test.each(TRAITS)('$key can be reset without changing another trait or the kind', (trait) => {
    const header = DROPPER;
    const { value } = saved.usual[peerGroupOf(header)][trait.key];
    const changed = trait.write(header, value);
    expect(kindOf(changed)).toBe(kindOf(header));
    for (const other of TRAITS) {
      expect(other.read(changed)).toBeCloseTo(other === trait ? value : other.read(header), 2);
    }
  });
});
