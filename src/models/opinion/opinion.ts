// The second opinion: a detector from the Lab, applied to a file's headers.
import type { Headers } from '../../formats/pe/headers.ts';
import type { ModelLoader } from '../../ml/runtime.ts';
import { loadTableModel } from '../../ml/tabular/table-model.ts';
import { readFields } from './fields.ts';
import { damaged, readOpinion, referenceRow } from './saved.ts';

/** As a share of the logit, or in log-odds if that is more. Honest back ends differ by far less. */
const REFERENCE_TOLERANCE = 1e-3;

export interface SecondOpinion {
  /** From 0 to 1, with malware above a half. It is not calibrated. */
  score: number;
  malware: boolean;
  method: string;
  /** On the test rows of the table that it learnt from, from 0 to 1. */
  accuracy: number;
}

/** Loads a detector that the Lab trained. */
export const loadOpinion: ModelLoader<Headers, SecondOpinion> = async (files) => {
  const opinion = await readOpinion(files);
  const { method, accuracy, fields, referenceLogit } = opinion;
  const model = loadTableModel(opinion);
  return {
    async predict(headers) {
      const [logit] = await model.logits([readFields(headers, fields)]);
      if (Number.isNaN(logit)) throw damaged('it gives no number for this file');
      return { score: 1 / (1 + Math.exp(-logit)), malware: logit > 0, method, accuracy };
    },
    async selfCheck() {
      const [logit] = await model.logits([referenceRow(opinion)]);
      const allowed = REFERENCE_TOLERANCE * Math.max(1, Math.abs(referenceLogit));
      return Math.abs(logit - referenceLogit) <= allowed;
    },
    dispose: model.dispose,
  };
};
