// Keeps a view's code out of the first screen's script.
import type { JSX } from 'react';
import { Store, useStore } from '../../state/store.ts';

type View = () => JSX.Element;

const Loading: View = () => <p className="muted">Loading…</p>;

const NotDownloaded: View = () => (
  <p className="notice" role="alert">
    This part of Bytelens could not be downloaded. Check your connection, and reload the page.
  </p>
);

/** The download starts on every visit, so the host cannot tell who opens the view. */
export function deferred(download: Promise<View>): View {
  const store = new Store({ View: Loading });
  void download.catch(() => NotDownloaded).then((View) => store.set({ View }));
  return function Deferred() {
    const { View } = useStore(store);
    return <View />;
  };
}
