// Asks the Lab's worker what a run would do, whenever the settings change.
import type { Remote } from 'comlink';
import { useEffect, useState } from 'react';
import type { LabWorker } from '../../../../workers/lab.ts';
import { messageOf } from '../../../common/errors.ts';
import { WorkerEnded } from '../../../common/worker-calls.ts';
import { useStore } from '../../state/store.ts';
import { askLab, lab } from '../../state/lab.ts';

/** What a run with these settings would do, or why it cannot be done; null while unknown. */
export function usePlan<Settings, Plan>(
  settings: Settings,
  plan: (api: Remote<LabWorker>, settings: Settings) => Promise<Plan>,
): Plan | string | null {
  const [answer, setAnswer] = useState<{ settings: Settings; plan: Plan | string }>();
  const idle = useStore(lab).progress === null;
  const known = answer?.settings === settings;
  useEffect(() => {
    if (!idle || known) return;
    let wanted = true;
    const ask = (): Promise<Plan> => askLab((api) => plan(api, settings));
    ask()
      .catch((error) => (wanted && error instanceof WorkerEnded ? ask() : Promise.reject(error)))
      .catch(messageOf)
      .then((found) => wanted && setAnswer({ settings, plan: found }));
    return () => void (wanted = false);
  }, [settings, plan, idle, known]);
  return known ? answer.plan : null;
}
