// Offers to use, save or export a model that has just been trained.
import { useState, type JSX } from 'react';
import { MAX_MODEL_NAME_LENGTH } from '../../../common/lab-limits.ts';
import type { TrainedModel } from '../../../lab/result.ts';
import { useStore } from '../../state/store.ts';
import { Notes } from '../ui/Notes.tsx';
import { useAttempt } from '../ui/use-attempt.ts';
import { inLabWorker } from '../../state/lab-worker.ts';
import { lab } from '../../state/lab.ts';
import { exportModel, saveModel, savedModels, unusedName } from '../../state/saved-models.ts';
import { switchModel } from '../../state/switch-model.ts';

const DEFAULT_NAMES = { family: 'My families', opinion: 'My detector' };

export function NewModel({
  model,
  isRandom,
}: {
  model: TrainedModel;
  isRandom: boolean;
}): JSX.Element {
  const { kind } = model;
  const suggest = (): string =>
    unusedName(`${DEFAULT_NAMES[kind]}${isRandom ? ', random split' : ''}`);
  const [typed, setTyped] = useState(suggest);
  const [id, setId] = useState<string>();
  const saved = useStore(savedModels).models.find((other) => other.id === id);
  const { busy, problems, attempt } = useAttempt();
  const name = saved?.name ?? (typed.trim() || suggest());
  const pack = (): Promise<Blob> => inLabWorker((api) => api.pack({ ...model, name }));
  // A later run may have finished meanwhile, and its model is still unsaved.
  const markKept = (): void => {
    if (lab.state.outcome?.model === model) lab.update({ unsaved: false });
  };
  const save = async (): Promise<string> => {
    const savedId = saved?.id ?? (await saveModel({ kind, name, file: await pack() }));
    setId(savedId);
    markKept();
    return savedId;
  };
  const use = async (): Promise<void> => switchModel(kind, await save());
  const download = async (): Promise<void> => {
    exportModel({ name, file: await pack() });
    markKept();
  };
  return (
    <div className="inset">
      <p>
        {kind === 'family'
          ? 'Analyze can use this model to name families, instead of the built-in model.'
          : 'Analyze can show this detector’s result as a second opinion, which never changes the verdict. The detector comes from the first method and the first repeat.'}{' '}
        If you use the model, it is saved on this device.
      </p>
      <div className="actions">
        <input
          aria-label="Model name"
          maxLength={MAX_MODEL_NAME_LENGTH}
          value={saved?.name ?? typed}
          disabled={Boolean(saved)}
          onChange={(event) => setTyped(event.target.value)}
        />
        <button className="primary" disabled={busy || saved?.active} onClick={() => attempt(use)}>
          Use this model
        </button>
        <button disabled={busy || Boolean(saved)} onClick={() => attempt(save)}>
          Save only
        </button>
        <button disabled={busy} onClick={() => attempt(download)}>
          Export
        </button>
      </div>
      <div aria-live="polite">
        <Notes notes={problems} />
        {saved && !saved.active && (
          <p className="ready spaced">The model is saved on this device.</p>
        )}
        {saved?.active && (
          <p className="ready spaced">
            The model is in use. <a href="#analyze">Go to Analyze</a>
          </p>
        )}
      </div>
    </div>
  );
}
