// Lists the models and embeddings that are kept on this device.
import { useEffect, useState, type JSX } from 'react';
import type { PickedFile } from '../../../bytes/entry.ts';
import { countOf, formatSize } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { clearEmbeddings, countEmbeddings } from '../../browser/embedding-cache.ts';
import { useStore } from '../../state/store.ts';
import { Notes } from '../ui/Notes.tsx';
import { Panel } from '../ui/Panel.tsx';
import { pickFiles } from '../../browser/pick-files.ts';
import { RowAction } from '../ui/RowAction.tsx';
import { Table } from '../ui/Table.tsx';
import { useAttempt } from '../ui/use-attempt.ts';
import type { SavedModel } from '../../browser/database.ts';
import { lab } from '../../state/lab.ts';
import { importModels, renameModel } from '../../state/model-files.ts';
import { summaryOfModel } from '../../state/model-summary.ts';
import { deleteModel, exportModel, savedModels } from '../../state/saved-models.ts';
import { switchModel } from '../../state/switch-model.ts';

const KINDS = { family: 'Families', opinion: 'Second opinion' };

const SAVED_AT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function ModelName({ model }: { model: SavedModel }): JSX.Element {
  const { name, kind, active, file, savedAt } = model;
  const [summary, setSummary] = useState('');
  useEffect(
    () => void summaryOfModel(file).then(setSummary, () => setSummary('unreadable')),
    [file],
  );
  return (
    <div className="model-name">
      {printable(active ? `${name} (in use)` : name)}
      <div className="muted">{printable(`${KINDS[kind]}: ${summary}`)}</div>
      <div className="muted">
        {SAVED_AT.format(new Date(savedAt))} · {formatSize(file.size)}
      </div>
    </div>
  );
}

async function rename(model: SavedModel): Promise<void> {
  const name = prompt('A new name for this model', model.name)?.trim();
  if (name) await renameModel(model, name);
}

async function remove({ id, kind, name, active }: SavedModel): Promise<void> {
  if (
    !confirm(`Delete “${printable(name)}”? You cannot undo this unless you have exported a copy.`)
  )
    return;
  if (active) await switchModel(kind, null);
  await deleteModel(id);
}

export function Storage(): JSX.Element {
  const { models } = useStore(savedModels);
  const idle = useStore(lab).progress === null;
  const { busy, problems, attempt } = useAttempt();
  const [embeddings, setEmbeddings] = useState(0);
  const [imported, setImported] = useState<string[]>([]);
  const waiting = models.filter(({ name, active }) => !active && imported.includes(name));
  const importFiles = (files: PickedFile[]): void => {
    setImported([]);
    attempt(() => importModels(files).then(setImported));
  };
  useEffect(() => void countEmbeddings().then(setEmbeddings), [idle, busy]);
  const action = (verb: string, model: SavedModel, act: () => Promise<unknown>): JSX.Element => (
    <RowAction verb={verb} subject={model.name} disabled={busy} onClick={() => attempt(act)} />
  );
  return (
    <Panel
      title="Kept on this device"
      about="A model file contains only weights and class names, and no code, file names or hashes."
    >
      {models.length === 0 ? (
        <p className="muted">You have saved no models.</p>
      ) : (
        <Table
          label="Your models"
          columns={['Model', 'Actions']}
          rows={models.map((model) => [
            <ModelName key={model.id} model={model} />,
            <span className="links model-actions">
              {action(model.active ? 'Stop using' : 'Use', model, () =>
                switchModel(model.kind, model.active ? null : model.id),
              )}
              {action('Rename', model, () => rename(model))}
              {action('Export', model, async () => exportModel(model))}
              {action('Delete', model, () => remove(model))}
            </span>,
          ])}
        />
      )}
      <div className="actions spaced">
        <button disabled={busy} onClick={() => pickFiles('files', importFiles)}>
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
        {waiting.length > 0 && (
          <p className="ready spaced">
            {printable(
              `Bytelens imported ${[...new Set(waiting.map(({ name }) => `“${name}”`))].join(', ')}.`,
            )}{' '}
            Choose Use to analyze files with it.
          </p>
        )}
      </div>
    </Panel>
  );
}
