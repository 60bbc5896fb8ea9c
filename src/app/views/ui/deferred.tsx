// Keeps a view's code out of the first screen's script.
import type { ComponentType, JSX } from 'react';
import { Store, useStore } from '../../state/store.ts';

const Loading = (): JSX.Element => <p className="muted">Loading…</p>;

const NotDownloaded = (): JSX.Element => (
  <p className="notice" role="alert">
    This part of Bytelens could not be downloaded. Check your connection, and reload the page.
  </p>
);

/** The download starts on every visit, so the host cannot tell who opens the view. */
export function deferred<Props extends object>(
  download: Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const store = new Store<{ View: ComponentType<Props> }>({ View: Loading });
  void download.catch(() => NotDownloaded).then((View) => store.set({ View }));
  return function Deferred(props) {
    const { View } = useStore(store);
    return <View {...props} />;
  };
}
