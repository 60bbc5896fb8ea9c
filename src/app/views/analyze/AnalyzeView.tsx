// The Analyze view: the start screen, a list or one file, as the history says.
import { useLayoutEffect, useSyncExternalStore, type JSX } from 'react';
import { focusKeyOf, navigation, type Place } from '../../state/navigation.ts';
import { useStore } from '../../state/store.ts';
import { ListVerdict } from '../list/ListVerdict.tsx';
import { deferred } from '../ui/deferred.tsx';
import { MemoryContext } from '../ui/use-remembered.ts';
import { InUseBanners } from './InUseBanners.tsx';
import { FileBar } from './FileBar.tsx';
import { useShownFile } from './use-shown-file.ts';
import { VerdictPanel } from './VerdictPanel.tsx';
import { Welcome } from './Welcome.tsx';

const ListView = deferred(import('../list/ListView.tsx').then((view) => view.ListView));
const FileActions = deferred(import('./FileActions.tsx').then((view) => view.FileActions));
const ReportBody = deferred(import('../report/ReportBody.tsx').then((view) => view.ReportBody));

const NO_SCAN = { subscribe: () => () => undefined, state: null };

/** Restores the focus and scroll position. On a new screen, focuses the heading. */
function restore({ memory, scan }: Place): void {
  const wanted = memory.get('focus');
  const controls = document.querySelectorAll<HTMLElement>(
    'main :is(a, button, input, summary, textarea, [tabindex])',
  );
  const last = [...controls].find((control) => focusKeyOf(control) === wanted);
  (last ?? (scan && document.querySelector<HTMLElement>('main h1')))?.focus({
    preventScroll: true,
  });
  scrollTo(0, Number(memory.get('scroll #analyze') ?? 0));
}

export function AnalyzeView(): JSX.Element {
  const { place } = useStore(navigation);
  const { key, scan, notice } = place;
  const store = scan ?? NO_SCAN;
  const state = useSyncExternalStore(store.subscribe, () => store.state);
  const shown = useShownFile(place, state);
  useLayoutEffect(() => restore(place), [place]);
  const isList = scan && state && !shown;
  return (
    <MemoryContext value={place.memory}>
      <InUseBanners />
      {notice && (
        <p className="notice" role="alert">
          {notice}
        </p>
      )}
      {!scan && <Welcome />}
      {shown && <FileBar key={`bar ${key}`} shown={shown} />}
      {/* Always there, because screen readers announce changes only to a region they already know. */}
      <div role="status">
        {isList && <ListVerdict scan={scan} state={state} />}
        {shown?.report && <VerdictPanel key={key} report={shown.report} shown={shown} />}
      </div>
      {shown && <FileActions key={`actions ${key}`} shown={shown} />}
      {isList && <ListView key={key} scan={scan} state={state} />}
      {shown?.report && <ReportBody key={`body ${key}`} shown={shown} report={shown.report} />}
    </MemoryContext>
  );
}
