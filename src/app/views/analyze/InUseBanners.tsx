// Says when the user's own models or rules are in use.
import type { JSX } from 'react';
import { countOf } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { switchModel } from '../../state/switch-model.ts';
import { savedModels } from '../../state/saved-models.ts';
import { rules } from '../../state/rules.ts';
import { useStore } from '../../state/store.ts';

export function InUseBanners(): JSX.Element {
  const { models } = useStore(savedModels);
  const { inUse } = useStore(rules);
  return (
    <>
      {models
        .filter(({ active }) => active)
        .map(({ kind, name }) => (
          <p key={kind} className="banner">
            {kind === 'family' ? 'Family names come' : 'A second opinion comes'} from your model “
            {printable(name)}”.{' '}
            <button className="link" onClick={() => switchModel(kind, null)}>
              {kind === 'family' ? 'Go back to the shipped model' : 'Turn it off'}
            </button>
          </p>
        ))}
      {inUse && (
        <p className="banner">
          <a href="#rules">Your YARA rules</a> are in use
          {inUse.failedFiles > 0 && `, except ${countOf(inUse.failedFiles, 'file')} with errors`}.
        </p>
      )}
    </>
  );
}
