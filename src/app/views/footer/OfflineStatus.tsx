// Says whether the app is saved for offline use, and offers updates.
import { useState, type JSX } from 'react';
import { formatSize } from '../../../common/format.ts';
import { retryEngine } from '../../state/start.ts';
import { useStore } from '../../state/store.ts';
import { NETWORK_BYTES, offline } from '../../state/offline.ts';
import { applyUpdate } from '../../browser/service-worker-client.ts';

function Phase(): JSX.Element {
  const { phase, bytesDone, problem } = useStore(offline);
  const size = formatSize(NETWORK_BYTES);
  switch (phase) {
    case 'preparing':
      return <p>Saving Bytelens on this device…</p>;
    case 'asking':
      return (
        <p>
          Data Saver is on. Family resemblance needs a download of {size}. You can check files for
          malware without that download.{' '}
          <button onClick={() => retryEngine({ largeDownloadAccepted: true })}>Download</button>
        </p>
      );
    case 'downloading':
      return (
        <p>
          Downloading the image networks ({size}). You can check files while you wait.{' '}
          <progress aria-label="Download" value={bytesDone} max={NETWORK_BYTES} />
        </p>
      );
    case 'ready':
      return <p className="ready">Ready for offline use</p>;
    case 'failed':
      return (
        <p className="problem">
          {problem} <button onClick={() => retryEngine()}>Try again</button>
        </p>
      );
    case 'unsupported':
      return (
        <p>
          Offline use needs HTTPS, and does not work in some private windows. Everything else works.
        </p>
      );
  }
}

export function OfflineStatus(): JSX.Element {
  const { update } = useStore(offline);
  const [otherTabs, setOtherTabs] = useState(false);
  return (
    <div aria-live="polite">
      <Phase />
      {update && (
        <p>
          {otherTabs ? 'Close your other Bytelens tabs first.' : 'A new version is ready.'}{' '}
          <button onClick={async () => setOtherTabs(!(await applyUpdate(update)))}>
            Reload and update
          </button>
        </p>
      )}
    </div>
  );
}
