// Starts the page.
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './views/App.tsx';
import { retryWhenOnline, startEngine } from './state/start.ts';
import { onLibraryChangeElsewhere } from './state/library.ts';
import { analyzeAgain } from './state/open-files.ts';
import { followHistory } from './state/navigation.ts';
import { receiveFiles } from './state/receive-files.ts';
import './styles/index.css';
import { missingFeature } from './browser/support.ts';

const missing = missingFeature();
if (!missing) {
  startEngine();
  retryWhenOnline();
  receiveFiles();
  followHistory();
  onLibraryChangeElsewhere(() => analyzeAgain(['library']));
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    {missing ? (
      <main className="prose">
        <h1>This browser cannot run Bytelens</h1>
        <p>
          This browser does not support {missing}, or a security setting has turned it off. Use a
          current version of Chrome, Edge, Firefox or Safari, or allow {missing} for this site.
        </p>
      </main>
    ) : (
      <App />
    )}
  </StrictMode>,
);
