// Writes and reads a second opinion's manifest and weights.
import { z } from 'zod';
import { InputError } from '../../common/errors.ts';
import { packModel, readModel, type ModelFiles, type Weights } from '../../ml/store.ts';
import { isNetwork, METHOD_IDS } from '../../ml/tabular/architectures.ts';
import { CHANNELS, MARKS, RAMPS } from '../../ml/tabular/channels.ts';
import { BINNINGS } from '../../ml/tabular/evidence.ts';
import { MAX_ROWS } from '../../ml/tabular/distinct-row.ts';
import { MAX_SVM_SAMPLES } from '../../ml/tabular/svm.ts';
import {
  loadTableModel,
  shapeFor,
  tensorShapes,
  type TableModel,
} from '../../ml/tabular/table-model.ts';
import { isTree, NODE_WIDTH } from '../../ml/tree-nodes.ts';
import { FIELDS, type Field } from './fields.ts';

const OPINION_ID = 'opinion';
/** Changes whenever the same manifest would encode a header differently. */
const INPUT_ID = 'header-table@1';

const byField = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item).min(1).max(FIELDS.length);
const numbers = (most: number): z.ZodArray<z.ZodNumber> => z.array(z.number()).max(most);
const Count = z.int().min(0).max(MAX_ROWS);
const Counts = z.array(Count).max(MAX_ROWS);

const Tally = z
  .object({ keys: numbers(MAX_ROWS), samples: Counts, malware: Counts })
  .refine(({ keys, samples, malware }) => keys.every((_, i) => malware[i] <= samples[i]));

const Channels = z
  .object({
    type: z.literal('channels'),
    columns: byField(z.object({ knots: numbers(RAMPS + 1), commonest: numbers(MARKS) })),
    evidence: z.object({
      samples: Count,
      malware: Count,
      tallies: byField(z.array(Tally).length(BINNINGS.length)),
    }),
    centres: numbers(FIELDS.length * CHANNELS),
  })
  .refine(
    ({ columns, evidence, centres }) =>
      evidence.malware <= evidence.samples &&
      evidence.tallies.length === columns.length &&
      centres.length === columns.length * CHANNELS,
  );

const Scaling = z.object({
  type: z.enum(['z-scores', 'logs']),
  columns: byField(z.object({ mean: z.number(), deviation: z.number().positive() })),
});

const Manifest = z
  .object({
    method: z.enum(METHOD_IDS),
    accuracy: z.number().min(0).max(1),
    fields: byField(z.enum(FIELDS)),
    encoding: z.discriminatedUnion('type', [Channels, Scaling]),
    referenceLogit: z.number(),
  })
  .refine(({ fields, encoding }) => fields.length === encoding.columns.length)
  .refine(({ method, encoding }) => isNetwork(method) || encoding.type !== 'channels');

export interface OpinionModel extends TableModel {
  /** The header field behind each column. */
  fields: Field[];
  /** On its own test rows, from 0 to 1. */
  accuracy: number;
}

export interface SavedOpinion extends OpinionModel {
  /** For `referenceRow`. A back end must reproduce it before it is trusted. */
  referenceLogit: number;
}

/** A made-up header, so that no file's own is stored. */
export const referenceRow = ({ fields }: OpinionModel): Float64Array =>
  Float64Array.from(fields.keys());

export async function packOpinion(opinion: OpinionModel): Promise<Record<string, Uint8Array>> {
  const model = loadTableModel(opinion);
  const [referenceLogit] = await model.logits([referenceRow(opinion)]).finally(model.dispose);
  const { weights, ...fields } = opinion;
  return packModel(OPINION_ID, { input: INPUT_ID, ...fields, referenceLogit }, weights);
}

function expectedShapes({ method, encoding, weights }: TableModel): Record<string, number[]> {
  if (isNetwork(method)) return tensorShapes(shapeFor(method, encoding));
  const rowsOf = (name: string, most: number): number =>
    Math.min(most, weights[name]?.shape[0] || 1);
  if (method === 'tree') return { nodes: [rowsOf('nodes', 2 * MAX_ROWS), NODE_WIDTH] };
  // One more point carries the bias.
  const supports = rowsOf('points', MAX_SVM_SAMPLES + 1);
  return { points: [supports, encoding.columns.length], coefficients: [supports] };
}

function hasShapes(weights: Weights, shapes: Record<string, number[]>): boolean {
  return (
    Object.keys(weights).length === Object.keys(shapes).length &&
    Object.entries(shapes).every(([name, shape]) => weights[name]?.shape.join() === shape.join())
  );
}

export const damaged = (how: string): InputError =>
  new InputError(`The second opinion's model is damaged: ${how}.`);

/** The files may come from anyone, so all that scoring relies on is checked. */
export async function readOpinion(files: ModelFiles): Promise<SavedOpinion> {
  const { manifest, weights } = await readModel<{ input: unknown }>(files, OPINION_ID);
  if (manifest.input !== INPUT_ID) {
    throw new InputError('The second opinion was trained by another version of Bytelens.');
  }
  const parsed = Manifest.safeParse(manifest);
  if (!parsed.success) throw damaged('its manifest is not valid');
  const opinion = { ...parsed.data, weights };
  if (!hasShapes(weights, expectedShapes(opinion)))
    throw damaged('its weights do not fit its method');
  if (!Object.values(weights).every(({ values }) => values.every(Number.isFinite))) {
    throw damaged('some of its weights are not numbers');
  }
  if (opinion.method === 'tree' && !isTree(weights.nodes, opinion.fields.length)) {
    throw damaged('its tree has a branch that leads to no leaf');
  }
  return opinion;
}
