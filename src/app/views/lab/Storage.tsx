import { useEffect, useState, type JSX } from 'react';
import type { PickedFile } from '../../../bytes/entry.ts';
import { countOf, formatSize } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { downloads } from '../../browser/downloads.ts';
import { useStore } from '../../state/store.ts';
import { Notes } from '../ui/Notes.tsx';
import { Panel } from '../ui/Panel.tsx';
import { pickFiles } from '../../browser/pick-files.ts';
import { Table } from '../ui/Table.tsx';
import { useAttempt } from '../ui/use-attempt.ts';
import type { SavedModel } from '../../browser/database.ts';
import { clearEmbeddings, countEmbeddings } from '../../state/embedding-cache.ts';
import { inLabWorker } from '../../state/lab-worker.ts';
import { lab } from '../../state/lab.ts';
import { deleteModel, exportModel, saveModel, savedModels } from '../../state/saved-models.ts';
import { switchModel } from '../../state/switch-model.ts';

const KINDS = { family: 'Families', opinion: 'Second opinion' };

async function importModels(files: PickedFile[]): Promise<void> {
  // A detector needs no image network, so their absence is left for a family model to report.
  const networks = await downloads.networks.catch(() => ({}));
  for (const { file } of files) {
    const found = await inLabWorker((api) => api.inspect(file, networks));
    // A copy, because a picked File is only a pointer to something that can change or go.
    await saveModel({ ...found, file: new Blob([await file.arrayBuffer()]) });
  }
}

async function remove({ id, kind, name, active }: SavedModel): Promise<void> {
  if (!confirm(`Delete “${printable(name)}”? Only an exported copy can bring it back.`)) return;
  if (active) await switchModel(kind, null);
  await deleteModel(id);
}

export function Storage(): JSX.Element {
  const { models } = useStore(savedModels);
  const idle = useStore(lab).progress === null;
  const { busy, problems, attempt } = useAttempt();
  const [embeddings, setEmbeddings] = useState(0);
  useEffect(() => void countEmbeddings().then(setEmbeddings), [idle, busy]);
  const action = (verb: string, model: SavedModel, act: () => Promise<unknown>): JSX.Element => (
    <button
      className="link"
      aria-label={`${verb} ${printable(model.name)}`}
      disabled={busy}
      onClick={() => attempt(act)}
    >
      {verb}
    </button>
  );
  return (
    <Panel
      title="Kept on this device"
      about="A model file holds weights and class names: no code, file names or hashes."
    >
      {models.length === 0 ? (
        <p className="muted">You have saved no models.</p>
      ) : (
        <Table
          label="Your models"
          columns={['Model', 'Kind', 'Saved', 'Size', 'Actions']}
          rows={models.map((model) => [
            model.active ? `${model.name} (in use)` : model.name,
            KINDS[model.kind],
            model.savedAt.slice(0, 10),
            formatSize(model.file.size),
            <span className="links">
              {action(model.active ? 'Stop using' : 'Use', model, () =>
                switchModel(model.kind, model.active ? null : model.id),
              )}
              {action('Export', model, async () => exportModel(model))}
              {action('Delete', model, () => remove(model))}
            </span>,
          ])}
        />
      )}
      <div className="actions spaced">
        <button
          disabled={busy}
          onClick={() => pickFiles('files', (files) => attempt(() => importModels(files)))}
        >
          Import a model
        </button>
        {embeddings > 0 && (
          <button onClick={() => attempt(clearEmbeddings)}>
            Clear {countOf(embeddings, 'cached embedding')}
          </button>
        )}
      </div>
      <div aria-live="polite">
        <Notes notes={problems} />
      </div>
    </Panel>
  );
}
