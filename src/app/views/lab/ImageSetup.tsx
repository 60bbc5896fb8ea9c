// The settings of a run on a folder of samples.
import type { Remote } from 'comlink';
import { useState, type JSX } from 'react';
import type { LabWorker } from '../../../../workers/lab.ts';
import type { Survey } from '../../../lab/datasets/survey.ts';
import type { ImageOptions } from '../../../lab/experiments/experiment.ts';
import type { ImageEstimate } from '../../../lab/experiments/run.ts';
import { Check, Choice } from '../ui/fields.tsx';
import { Panel } from '../ui/Panel.tsx';
import { networks } from '../../state/lab-worker.ts';
import { runLab } from '../../state/lab.ts';
import { RunButton } from './RunButton.tsx';
import { RunFields } from './RunFields.tsx';
import { SampleSurvey } from './SampleSurvey.tsx';
import { usePlan } from './use-plan.ts';

const EXPERIMENTS: [ImageOptions['experiment'], string, string][] = [
  [
    'texture',
    'Texture against deep features',
    'The texture paper: Tamura and GoogLeNet, each with KNN, SVM and ELM.',
  ],
  [
    'hashing',
    'Robust hashing',
    'The hashing paper: is the histogram hash more accurate than the plain picture when files are salted (mixed with other files)?',
  ],
  [
    'family',
    'Train your own model',
    'Train a model that Analyze can use to recognise these families.',
  ],
];
const NAMES = {
  presets: { quick: 'Quick', paper: "The paper's settings" },
  splits: { grouped: 'Duplicates grouped', random: 'Random, as in the paper' },
};
const LEVELS = {
  '': "The preset's",
  '0,10,20,30,40': '0 to 40%',
  '0,10,20,30,40,50,60': '0 to 60%',
};
const NETWORKS = {
  '': "The preset's",
  mobilenet: 'MobileNetV2',
  resnet: 'ResNet-18',
  densenet: 'DenseNet-121',
};

const planImages = async (
  api: Remote<LabWorker>,
  options: ImageOptions,
): Promise<ImageEstimate | string> =>
  options.onlyLabels?.length === 0
    ? 'There is no class to train on. A class must be selected, and must have at least five samples.'
    : api.planImages(options);

export function ImageSetup({ survey }: { survey: Survey }): JSX.Element {
  const [options, setOptions] = useState<ImageOptions>({
    experiment: 'texture',
    preset: 'quick',
    split: 'grouped',
    seed: 1,
    onlyLabels: survey.classes.filter(({ tooSmall }) => !tooSmall).map(({ label }) => label),
  });
  const [cached, setCached] = useState(false);
  const set = (change: Partial<ImageOptions>): void => setOptions({ ...options, ...change });
  const plan = usePlan(options, planImages);
  const run = (): Promise<void> =>
    runLab(async (api, onProgress) => api.runImages(options, await networks(), cached, onProgress));
  const { experiment } = options;
  return (
    <>
      <SampleSurvey
        survey={survey}
        labels={options.onlyLabels ?? []}
        onLabels={(onlyLabels) => set({ onlyLabels })}
      />
      <Panel
        title="Choose an experiment"
        about="A random split can put copies of a test file in the training data, which makes the result look too good. Run both splits to see the difference."
      >
        <div className="choices" role="group" aria-label="Experiment">
          {EXPERIMENTS.map(([id, name, about]) => (
            <button
              key={id}
              aria-pressed={id === experiment}
              onClick={() => set({ experiment: id, levels: undefined, networks: undefined })}
            >
              <strong>{name}</strong> <span className="muted">{about}</span>
            </button>
          ))}
        </div>
        <div className="settings">
          <RunFields settings={options} names={NAMES} set={set} />
          {experiment !== 'texture' && (
            <Choice
              label="Network"
              value={options.networks?.[0] ?? ''}
              options={Object.entries(NETWORKS)}
              onChange={(id) => set({ networks: id === '' ? undefined : [id] })}
            />
          )}
          {experiment === 'hashing' && (
            <Choice
              label="Salting"
              value={options.levels?.join() ?? ''}
              options={Object.entries(LEVELS)}
              onChange={(levels) =>
                set({ levels: levels === '' ? undefined : levels.split(',').map(Number) })
              }
            />
          )}
        </div>
        <p>
          <Check value={cached} onChange={setCached}>
            Keep what the networks compute on this device, so that later runs on the same files are
            faster
          </Check>
        </p>
        <RunButton plan={plan} onRun={run} />
      </Panel>
    </>
  );
}
