import type { JSX } from 'react';
import type { Evidence } from '../../../formats/pe/evidence/evidence.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Names } from '../ui/Names.tsx';

export function Capabilities({ evidence }: { evidence: Evidence }): JSX.Element {
  return (
    <>
      <p className="muted">{evidence.capabilityLimits}</p>
      {evidence.capabilities.map(({ id, name, usual, description, attack, functions }) => (
        <Disclosure key={id} title={name} hint={usual}>
          <p>{description}</p>
          <p className="muted">
            In malware, this would serve ATT&amp;CK {attack.id}, {attack.name}.
          </p>
          <Names names={functions} />
        </Disclosure>
      ))}
    </>
  );
}
