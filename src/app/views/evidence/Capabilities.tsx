// What a program could do, the rarest first.
import type { JSX } from 'react';
import { formatCount } from '../../../common/format.ts';
import type { Report } from '../../../report/report.ts';
import { BEHAVIOUR_PHRASES } from '../../../verdict/wording/behaviours.ts';
import type { WordedCapability } from '../../../verdict/wording/capabilities.ts';
import { neverCalled } from '../../../verdict/wording/program-code.ts';
import { OffsetLink } from '../bytes/OffsetLink.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { quoted } from '../ui/inert.ts';
import { Names } from '../ui/Names.tsx';
import { Panel } from '../ui/Panel.tsx';

const MAX_SHOWN_AT_ONCE = 5;

const NEVER_CALLED = 'declared, but never called';

function NeverCalled({ names }: { names: string[] }): JSX.Element | false {
  return names.length > 0 && <p>{quoted(neverCalled(names))}</p>;
}

function describeCapability(capability: WordedCapability, uncalled: string[]): JSX.Element {
  const { id, name, usual, description, attack, functions } = capability;
  const unused = functions
    .map((call) => call.split('!').at(-1)!)
    .filter((call) => uncalled.includes(call));
  return (
    <Disclosure
      key={id}
      title={name}
      hint={unused.length === functions.length ? NEVER_CALLED : usual}
    >
      <p>{description}</p>
      <NeverCalled names={unused} />
      <p className="muted">
        Malware can use this for the MITRE ATT&amp;CK technique {attack.id}, {attack.name}.
      </p>
      <Names names={functions} />
    </Disclosure>
  );
}

interface Props {
  report: Report;
  /** The native functions that a .NET program only declares. */
  uncalled?: string[];
}

export function Capabilities({
  report: { evidence, findings },
  uncalled = [],
}: Props): JSX.Element {
  const describe = (capability: WordedCapability): JSX.Element =>
    describeCapability(capability, uncalled);
  const unusedIn = (message: string): string[] =>
    uncalled.filter((name) => message.split(/\W/).includes(name));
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
        <Disclosure
          key={id}
          title={`Might ${BEHAVIOUR_PHRASES[id]}`}
          hint={unusedIn(message).length > 0 && 'rests on functions that are never called'}
        >
          <p>
            {quoted(message)} {range && <OffsetLink {...range} />}
          </p>
          <NeverCalled names={unusedIn(message)} />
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
