// What a program could do, the rarest first.
import type { JSX } from 'react';
import { formatCount } from '../../../common/format.ts';
import type { WordedCapability } from '../../../verdict/wording/capabilities.ts';
import type { WordedEvidence } from '../../../verdict/wording/evidence.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Names } from '../ui/Names.tsx';
import { Panel } from '../ui/Panel.tsx';

const MAX_SHOWN_AT_ONCE = 5;

function describe({
  id,
  name,
  usual,
  description,
  attack,
  functions,
}: WordedCapability): JSX.Element {
  return (
    <Disclosure key={id} title={name} hint={usual}>
      <p>{description}</p>
      <p className="muted">
        Malware can use this for the MITRE ATT&amp;CK technique {attack.id}, {attack.name}.
      </p>
      <Names names={functions} />
    </Disclosure>
  );
}

export function Capabilities({ evidence }: { evidence: WordedEvidence }): JSX.Element {
  const { capabilities, capabilityLimits } = evidence;
  const commoner = capabilities.slice(MAX_SHOWN_AT_ONCE);
  return (
    <Panel title="What it can do" about={capabilityLimits}>
      {capabilities.length === 0 && <p>Bytelens found no notable capabilities in this program.</p>}
      {capabilities.slice(0, MAX_SHOWN_AT_ONCE).map(describe)}
      {commoner.length > 0 && (
        <Disclosure title="More common capabilities" hint={formatCount(commoner.length)}>
          {commoner.map(describe)}
        </Disclosure>
      )}
    </Panel>
  );
}
