// The evidence for analysts, in collapsible sections.
import type { JSX } from 'react';
import type { WordedEvidence } from '../../../verdict/wording/evidence.ts';
import type { Report } from '../../../report/report.ts';
import { describeSignature } from '../../../report/highlights.ts';
import { RuleMatches } from '../rules/RuleMatches.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Notes } from '../ui/Notes.tsx';
import { Panel } from '../ui/Panel.tsx';
import { BuildDetails } from './BuildDetails.tsx';
import { EmbeddedData } from './EmbeddedData.tsx';
import { SignatureDetails } from './SignatureDetails.tsx';

function ProgramEvidence({ evidence }: { evidence: WordedEvidence }): JSX.Element {
  const { mitigations } = evidence;
  return (
    <>
      <Disclosure title="What built it">
        <BuildDetails evidence={evidence} />
      </Disclosure>
      <EmbeddedData evidence={evidence} />
      {mitigations.length > 0 && (
        <Disclosure
          title="Defences against exploits"
          hint={`${mitigations.filter(({ enabled }) => enabled).length} of ${mitigations.length}`}
        >
          <Facts
            facts={mitigations.map(({ name, enabled, description }) => [
              name,
              `${enabled ? 'On' : 'Off'}. ${description}`,
            ])}
          />
        </Disclosure>
      )}
      <Notes notes={evidence.notes} />
    </>
  );
}

export function EvidencePanel({
  report: { evidence, signature, rules, packs },
}: {
  report: Report;
}): JSX.Element | null {
  const matches = [rules, packs].flatMap((one) => (one && 'matches' in one ? one.matches : []));
  const isSigned = Boolean(signature?.signatures.length);
  if (!evidence && !isSigned && matches.length === 0) return null;
  return (
    <Panel title="Evidence" about="Who signed this file, and how the file was made.">
      {matches.length > 0 && <RuleMatches matches={matches} />}
      {(evidence || isSigned) && signature && (
        <Disclosure title="Signature" hint={describeSignature(signature)}>
          <SignatureDetails signature={signature} />
        </Disclosure>
      )}
      {evidence && <ProgramEvidence evidence={evidence} />}
    </Panel>
  );
}
