// The page's frame, and the choice of view.
import { Activity, useEffect, useState, type JSX, type MouseEvent } from 'react';
import { lab } from '../state/lab.ts';
import { go, navigation } from '../state/navigation.ts';
import { useStore } from '../state/store.ts';
import { AnalyzeView } from './analyze/AnalyzeView.tsx';
import { BackendPicker } from './footer/BackendPicker.tsx';
import { TourView } from './learn/TourView.tsx';
import { OfflineStatus } from './footer/OfflineStatus.tsx';
import { deferred } from './ui/deferred.tsx';
import { Logo } from './ui/Logo.tsx';

const LabView = deferred(import('./lab/LabView.tsx').then((view) => view.LabView));
const LibraryView = deferred(import('./library/LibraryView.tsx').then((view) => view.LibraryView));
const PrivacyView = deferred(import('./privacy/PrivacyView.tsx').then((view) => view.PrivacyView));
const RulesView = deferred(import('./rules/RulesView.tsx').then((view) => view.RulesView));

// Views live in the fragment, which works on any host and is never sent to it.
const VIEWS = [
  { hash: '#analyze', name: 'Analyze', View: AnalyzeView },
  { hash: '#rules', name: 'Rules', View: RulesView },
  { hash: '#library', name: 'Library', View: LibraryView },
  { hash: '#lab', name: 'Lab', View: LabView },
  { hash: '#tour', name: 'Tour', View: TourView },
  { hash: '#privacy', name: 'Privacy', View: PrivacyView },
];

/** Linked from the footer, and not from the navigation bar. */
const DEVICE_VIEW = {
  hash: '#device',
  name: 'This device',
  View: deferred(import('./device/DeviceView.tsx').then((view) => view.DeviceView)),
};

function goHome(event: MouseEvent): void {
  event.preventDefault();
  go({});
}

function LabBanner(): JSX.Element | null {
  const { progress } = useStore(lab);
  const [hasWorked, setHasWorked] = useState(false);
  if (progress && !hasWorked) setHasWorked(true);
  if (!hasWorked) return null;
  return (
    <p className="banner lab-banner">
      {progress
        ? `The Lab is working, and is ${Math.floor(100 * progress.done)}% done. `
        : 'The Lab’s work has ended. '}
      <a href="#lab">{progress ? 'See its progress' : 'See the result'}</a>
    </p>
  );
}

export function App(): JSX.Element {
  const { hash } = useStore(navigation);
  const current =
    [...VIEWS, DEVICE_VIEW].find((view) => view.hash === hash.split('/')[0]) ?? VIEWS[0];
  // The title never names a file, because the browser's history would keep it.
  useEffect(() => {
    document.title = `${current.name} · Bytelens`;
  }, [current]);
  return (
    <>
      <header className="masthead">
        <a className="brand" href="#analyze" onClick={goHome}>
          <Logo /> Bytelens
        </a>
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <a
              key={view.hash}
              href={view.hash}
              // From another view, the link leads back to the report that was open.
              onClick={view === current && view.View === AnalyzeView ? goHome : undefined}
              aria-current={view === current ? 'page' : undefined}
            >
              {view.name}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {current.View !== LabView && <LabBanner />}
        {current.View !== LabView && <current.View />}
        {/* Hidden rather than removed, so that its settings survive a visit to another view. */}
        <Activity mode={current.View === LabView ? 'visible' : 'hidden'}>
          <LabView />
        </Activity>
      </main>
      <footer className="colophon">
        <OfflineStatus />
        <BackendPicker />
      </footer>
    </>
  );
}
