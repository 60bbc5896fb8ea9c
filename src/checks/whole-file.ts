// Runs the whole-file model beside the streamed pass.
import type { ByteSource } from '../bytes/byte-source.ts';
import { messageOf } from '../common/errors.ts';
import { beginWholeFileFeatures } from '../features/whole-file/extract.ts';
import type { Pe } from '../formats/pe/parse.ts';
import type { WholeFileJudgement } from '../models/whole-file/model.ts';
import type { Checks } from '../scan/checks.ts';

export interface WholeFileCheck {
  update(chunk: Uint8Array): void;
  /** The model's answer, or why there is none. */
  finish(): Promise<WholeFileJudgement | string>;
}

export async function beginWholeFileCheck(
  source: ByteSource,
  pe: Pe,
  checks: Checks,
): Promise<WholeFileCheck> {
  const model = await checks.wholeFileModel().catch(messageOf);
  if (typeof model === 'string') return { update: () => undefined, finish: async () => model };
  const features = await beginWholeFileFeatures(source, pe);
  return {
    update: (chunk) => features.update(chunk),
    finish: async () => model.judge(await features.finish()),
  };
}
