// What a program could do, the rarest first.
import type { JSX } from 'react';
import { formatCount } from '../../../common/format.ts';
import type { Report } from '../../../report/report.ts';
import { ACTIONS } from '../../../verdict/wording/behaviours.ts';
import type { WordedCapability } from '../../../verdict/wording/capabilities.ts';
import { OffsetLink } from '../bytes/OffsetLink.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { quoted } from '../ui/inert.ts';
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

export function Capabilities({ report: { evidence, findings } }: { report: Report }): JSX.Element {
  const {
    capabilities = [],
    capabilityLimits = 'These signs show what the code could do, not what it does.',
  } = evidence ?? {};
  const behaviours = findings.filter((finding) => finding.code === 'behaviour');
  const commoner = capabilities.slice(MAX_SHOWN_AT_ONCE);
  return (
    <Panel title="What it can do" about={capabilityLimits}>
      {capabilities.length + behaviours.length === 0 && (
        <p>Bytelens found no notable capabilities in this program.</p>
      )}
      {behaviours.map(({ id, message, range }) => (
        <Disclosure key={id} title={`Might ${ACTIONS[id]}`}>
          <p>
            {quoted(message)} {range && <OffsetLink {...range} />}
          </p>
        </Disclosure>
      ))}
      {capabilities.slice(0, MAX_SHOWN_AT_ONCE).map(describe)}
      {commoner.length > 0 && (
        <Disclosure title="More common capabilities" hint={formatCount(commoner.length)}>
          {commoner.map(describe)}
        </Disclosure>
      )}
    </Panel>
  );
}
