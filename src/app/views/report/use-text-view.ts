// A file's preview and code, which are read when a tab first needs them.
import { useEffect } from 'react';
import { messageOf } from '../../../common/errors.ts';
import type { Report } from '../../../report/report.ts';
import type { TextView } from '../../../scan/text-view.ts';
import { passwords } from '../../state/passwords.ts';
import { useStore } from '../../state/store.ts';
import { inExtractWorker } from '../../workers/extract-client.ts';
import { useRemembered } from '../ui/use-remembered.ts';

/** A string says why it could not be read. */
export function useTextView(
  { file: { name } }: Report,
  file: Blob | undefined,
): TextView | string | undefined {
  const { given } = useStore(passwords);
  const [known, setKnown] = useRemembered<{ given: string[]; view: TextView | string } | null>(
    'text view',
    null,
  );
  const isCurrent = known?.given === given;
  useEffect(() => {
    if (!file || isCurrent) return;
    const controller = new AbortController();
    // Aborting the worker would make every quick change of tab start a new one.
    void inExtractWorker((api) => api.readTextView(name, file, given))
      .catch(messageOf)
      .then((view) => controller.signal.aborted || setKnown({ given, view }));
    return () => controller.abort();
  }, [name, file, given, isCurrent, setKnown]);
  return known?.view;
}
