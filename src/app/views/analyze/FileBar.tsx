// A file's name and kind, and how far its check is.
import type { JSX } from 'react';
import { formatCount, formatPercent, formatSize } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { go, goBack, navigation } from '../../state/navigation.ts';
import { Notes } from '../ui/Notes.tsx';
import { ScanButton } from './ScanButton.tsx';
import type { ShownFile } from './use-shown-file.ts';

function stageOf({ state: { progress }, report, file }: ShownFile): [text: string, share?: number] {
  const { bytesDone = 0, filesDone, files } = progress;
  if (!report) return ['Starting the check…'];
  if (!report.verdict.provisional) return ['Comparing with families…'];
  if (!report.file.sha256) {
    const share = bytesDone / (file?.size || 1);
    return [`Reading the whole file: ${formatPercent(share)}`, share];
  }
  if (filesDone === undefined) return ['Checking…'];
  const text = `Checking the files inside: ${formatCount(filesDone)}`;
  return files ? [`${text} of ${formatCount(files)}`, filesDone / files] : [text];
}

function Progress({ shown }: { shown: ShownFile }): JSX.Element {
  const { scan, report } = shown;
  const [text, share] = stageOf(shown);
  const cancel = (): void => {
    scan.stop();
    go({ notice: 'The check was cancelled.' });
  };
  return (
    <p className="progress">
      <progress aria-label="Analysis" value={share} />
      <span>{text}</span>
      {report?.file.sha256 ? (
        <ScanButton label="Stop" onClick={() => scan.stop()} />
      ) : (
        <ScanButton label="Cancel" onClick={cancel} />
      )}
    </p>
  );
}

export function FileBar({ shown }: { shown: ShownFile }): JSX.Element {
  const { scan, state, name, isLive, report, problem, complete } = shown;
  const { from } = navigation.state.place;
  const isFromList = !scan.isOneFile && !from?.file;
  return (
    <>
      {from && (
        <p>
          <button className="link" onClick={goBack}>
            ← Back to {isFromList ? 'the list' : 'the file that contains it'}
          </button>
        </p>
      )}
      <div className="file-bar">
        <div>
          <h1 tabIndex={-1}>{printable(name)}</h1>
          {isLive && !complete ? (
            <Progress shown={shown} />
          ) : (
            <p className="muted">
              {report && `${report.file.type} · ${formatSize(report.file.size)}`}
              {!state.running && state.unchecked + state.awaitingSlow > 0 && (
                <ScanButton label="Continue" onClick={() => scan.run()} />
              )}
            </p>
          )}
        </div>
      </div>
      <Notes notes={problem ? [problem] : []} />
    </>
  );
}
