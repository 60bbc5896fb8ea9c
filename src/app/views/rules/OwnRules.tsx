// The panel in which the user writes, loads and applies rules.
import { useState, type JSX } from 'react';
import { describeRuleError, type RuleError } from '../../../checks/rules/errors.ts';
import { MATCH_SECONDS, MAX_SCANNED_BYTES } from '../../../checks/rules/limits.ts';
import { countOf, formatSize } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { pickFiles } from '../../browser/pick-files.ts';
import { analyzeAgain } from '../../state/open-files.ts';
import {
  applyRules,
  dropRules,
  editRules,
  keepRules,
  loadRulesFile,
  removeRuleFiles,
  rules,
} from '../../state/rules.ts';
import { useStore } from '../../state/store.ts';
import { Check, Choice } from '../ui/fields.tsx';
import { Notes } from '../ui/Notes.tsx';
import { Paged } from '../ui/Paged.tsx';
import { Panel } from '../ui/Panel.tsx';
import { RuleEditor } from './RuleEditor.tsx';

function FileChoice(): JSX.Element | null {
  const { files, editing } = useStore(rules);
  const loaded = files.map(({ name }) => name).filter(Boolean);
  if (loaded.length === 0) return null;
  return (
    <div className="actions rule-files">
      <Choice
        label={`${countOf(loaded.length, 'file')} loaded. In the editor:`}
        value={editing}
        onChange={(name) => rules.update({ editing: name })}
        options={files.map(({ name }) => [name, name || 'Typed rules'])}
      />
      <button disabled={editing === ''} onClick={() => removeRuleFiles([editing])}>
        Remove
      </button>
      {loaded.length > 1 && <button onClick={() => removeRuleFiles(loaded)}>Remove all</button>}
    </div>
  );
}

function Errors({ onJump }: { onJump(error: RuleError): void }): JSX.Element | null {
  const { errors } = useStore(rules);
  if (errors.length === 0) return null;
  return (
    <Paged label="errors" items={errors}>
      {(shown) => (
        <ul className="notice rule-errors" aria-label="Errors">
          {shown.map((error, index) => (
            <li key={index}>
              <button className="link" onClick={() => onJump(error)}>
                {printable(describeRuleError(error))}
              </button>
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}

function RulesInUse(): JSX.Element | null {
  const { files, inUse, errors, compiling } = useStore(rules);
  if (!inUse) {
    const isWaiting = files.length > 1 && errors.length === 0 && !compiling;
    return isWaiting ? (
      <p>The rules are loaded. Choose “Use these rules” to turn them on.</p>
    ) : null;
  }
  const { ruleCount, failedFiles } = inUse;
  const count = countOf(ruleCount, 'rule');
  const current =
    failedFiles > 0
      ? `In use: ${count}. Skipped because of errors: ${countOf(failedFiles, 'file')}.`
      : `These rules are in use: ${count}.`;
  return (
    <p className="ready">
      {inUse.files === files ? current : 'The rules from before your changes are still in use.'}{' '}
      <a href="#analyze">Go to Analyze</a>
    </p>
  );
}

export function OwnRules(): JSX.Element {
  const { files, editing, problem, compiling, inUse, keep } = useStore(rules);
  const [jump, setJump] = useState<{ line: number } | null>(null);
  const showError = ({ file, line }: RuleError): void => {
    rules.update({ editing: file });
    setJump({ line: line ?? 1 });
  };
  const stop = (): void => {
    dropRules();
    analyzeAgain(['rules']);
  };
  return (
    <Panel
      title="Your rules"
      about={`A match is shown at the top of the file’s report. YARA-X runs your rules on files of up to ${formatSize(MAX_SCANNED_BYTES)}, for at most ${MATCH_SECONDS} seconds per file.`}
    >
      <FileChoice />
      <RuleEditor
        text={files.find(({ name }) => name === editing)?.text ?? ''}
        onChange={editRules}
        jump={jump}
      />
      <div className="actions spaced">
        <button
          className="primary"
          disabled={compiling || files.every(({ text }) => text.trim() === '')}
          onClick={async () => (await applyRules()) && analyzeAgain(['rules'])}
        >
          {compiling ? 'Compiling…' : 'Use these rules'}
        </button>
        <button onClick={() => pickFiles('files', loadRulesFile)}>Load files or a zip</button>
        <button onClick={() => pickFiles('folder', loadRulesFile)}>Load a folder</button>
        {inUse && <button onClick={stop}>Stop using rules</button>}
      </div>
      <p>
        <Check value={keep} onChange={keepRules}>
          Keep the rules in use on this device
        </Check>{' '}
        {!keep && (
          <span className="muted">(otherwise, the rules are lost when you close the tab)</span>
        )}
      </p>
      <div aria-live="polite">
        <Notes notes={problem ? [problem] : []} />
        <RulesInUse />
        <Errors onJump={showError} />
      </div>
    </Panel>
  );
}
