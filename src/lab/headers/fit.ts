// Fits one of the header paper's methods to the training rows.
import { shuffler } from 'd3-array';
import type { Random } from '../../ml/random.ts';
import { isNetwork, type Network } from '../../ml/tabular/architectures.ts';
import { fitChannels } from '../../ml/tabular/channels.ts';
import { fitNetwork, type OnEpochs } from '../../ml/tabular/fit-network.ts';
import { fitScaling, scale } from '../../ml/tabular/scaling.ts';
import { fitSvm, MAX_SVM_SAMPLES } from '../../ml/tabular/svm.ts';
import { encode, nameWeights, shapeFor, type TableModel } from '../../ml/tabular/table-model.ts';
import { fitTree } from '../../ml/tabular/tree.ts';
import type { LabelledHeader } from './data-set.ts';
import { RECIPES } from './presets.ts';
import type { HeaderSettings, Method } from './settings.ts';
import { holdOut, distinctRowsOf } from './split.ts';

export interface Fitting extends Pick<HeaderSettings, 'preset' | 'split'> {
  random: Random;
  report: OnEpochs;
}

async function fitNetworkTo(
  method: Network,
  rows: LabelledHeader[],
  fitting: Fitting,
): Promise<TableModel> {
  const { preset, split, random, report } = fitting;
  const recipe = RECIPES[preset];
  const { rest, held } = holdOut(rows, recipe.validationShare, split, random);
  const samples = distinctRowsOf(rest);
  const { encoding, inputOf } = recipe.channels
    ? fitChannels(samples)
    : { encoding: fitScaling(recipe.scaling, samples), inputOf: undefined };
  const visits = samples.flatMap(({ values, label, copies }, i) => {
    const input = (): Float32Array => inputOf?.(i) ?? encode(encoding, values);
    return Array.from({ length: recipe.visits(copies) }, () => ({ label, input }));
  });
  const shape = shapeFor(method, encoding);
  const layers = await fitNetwork(
    shape,
    recipe.schedule(visits.length, shape.length),
    { visits, validation: distinctRowsOf(held), encode: (values) => encode(encoding, values) },
    random,
    report,
  );
  return { method, encoding, weights: nameWeights(shape, layers) };
}

/** Learns from the training part. The scaling too sees no other row. */
export async function fit(
  method: Method,
  rows: LabelledHeader[],
  fitting: Fitting,
): Promise<TableModel> {
  if (isNetwork(method)) return fitNetworkTo(method, rows, fitting);
  const { scaling, svmCost } = RECIPES[fitting.preset];
  const samples = distinctRowsOf(rows);
  const encoding = fitScaling(scaling, samples);
  const encoded = samples.map(({ values, ...rest }) => ({
    ...rest,
    input: scale(encoding, values),
  }));
  if (method === 'tree') return { method, encoding, weights: { nodes: fitTree(encoded) } };
  const chosen = shuffler(fitting.random)(encoded).slice(0, MAX_SVM_SAMPLES);
  return { method, encoding, weights: fitSvm(chosen, svmCost, (done) => fitting.report(done, [])) };
}
