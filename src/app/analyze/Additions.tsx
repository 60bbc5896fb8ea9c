import type { JSX } from 'react';
import { printable } from '../../core/printable.ts';
import { switchModel } from '../lab-view/switch-model.ts';
import { savedModels } from '../lab-view/saved-models.ts';
import { rules } from '../rules/rules.ts';
import { useStore } from '../store.ts';

/** Banners for whatever of the user's own is shaping the reports. */
export function Additions(): JSX.Element {
  const { models } = useStore(savedModels);
  const { runner } = useStore(rules);
  return (
    <>
      {models
        .filter(({ active }) => active)
        .map(({ kind, name }) => (
          <p key={kind} className="banner">
            {kind === 'family' ? 'Families come' : 'A second opinion comes'} from your model “
            {printable(name)}”.{' '}
            <button className="link" onClick={() => switchModel(kind, null)}>
              {kind === 'family' ? 'Go back to the shipped model' : 'Turn it off'}
            </button>
          </p>
        ))}
      {runner && (
        <p className="banner">
          <a href="#rules">Your YARA rules</a> are in use.
        </p>
      )}
    </>
  );
}
