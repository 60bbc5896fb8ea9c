import type { JSX } from 'react';
import { formatSize } from '../../../common/format.ts';
import { MATCH_SECONDS, MAX_SCANNED_BYTES } from '../../../checks/rules/limits.ts';
import { analyzeAgain } from '../../state/open-files.ts';
import { useStore } from '../../state/store.ts';
import { Notes } from '../ui/Notes.tsx';
import { Panel } from '../ui/Panel.tsx';
import { pickFiles } from '../../browser/pick-files.ts';
import { applyRules, dropRules, loadRulesFile, rules } from '../../state/rules.ts';

const EXAMPLE = `rule packed_with_upx {
  meta:
    description = "Has UPX's section names"
  strings:
    $name = "UPX0"
  condition:
    uint16(0) == 0x5A4D and $name in (0..1024)
}`;

export function RulesView(): JSX.Element {
  const { draft, problems, compiling, runner } = useStore(rules);
  const stop = (): void => {
    dropRules();
    analyzeAgain();
  };
  return (
    <>
      <div className="prose">
        <h1>Your own YARA rules</h1>
        <p className="lead">
          Every file that you check is matched against them. A match leads its report.
        </p>
      </div>
      <Panel
        title="Rules"
        about={`They run in YARA-X on files of up to ${formatSize(MAX_SCANNED_BYTES)}, for at most ${MATCH_SECONDS} seconds a file. They are not stored: closing the tab forgets them.`}
      >
        <label className="field">
          Type or paste rules, or load .yar files
          <textarea
            rows={14}
            wrap="off"
            spellCheck={false}
            autoComplete="off"
            placeholder={EXAMPLE}
            value={draft}
            onChange={(event) => rules.update({ draft: event.target.value })}
          />
        </label>
        <div className="actions spaced">
          <button
            className="primary"
            disabled={compiling || draft.trim() === ''}
            onClick={async () => (await applyRules()) && analyzeAgain()}
          >
            {compiling ? 'Compiling…' : 'Use these rules'}
          </button>
          <button onClick={() => pickFiles('files', loadRulesFile)}>Load files</button>
          {runner && <button onClick={stop}>Stop using rules</button>}
        </div>
        <div aria-live="polite">
          <Notes notes={problems} />
          {runner && (
            <p className="ready">
              {runner.source === draft
                ? 'These rules are in use.'
                : 'The rules from before your changes are still in use.'}{' '}
              <a href="#analyze">Go to Analyze</a>
            </p>
          )}
        </div>
      </Panel>
    </>
  );
}
