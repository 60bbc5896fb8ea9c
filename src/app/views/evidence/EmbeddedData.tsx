// A program's version information, manifest, resources and overlay.
import type { JSX } from 'react';
import type { WordedEvidence } from '../../../verdict/wording/evidence.ts';
import { formatCount, formatSize } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { OffsetLink } from '../bytes/OffsetLink.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Table } from '../ui/Table.tsx';

export function EmbeddedData({ evidence }: { evidence: WordedEvidence }): JSX.Element {
  const { version, manifest, resources, overlays } = evidence;
  return (
    <>
      {version && (
        <Disclosure title="Version information" hint={version.fileVersion}>
          <p className="muted">This information comes from the file itself, and is easy to fake.</p>
          <Facts facts={version.strings.map(({ name, value }) => [name, value])} />
        </Disclosure>
      )}
      {manifest && (
        <Disclosure title="Manifest">
          <p>{printable(manifest.summary)}</p>
          <code className="listing">
            {manifest.text
              .split(/\r?\n/)
              .map((line) => printable(line.replaceAll('\t', '  ')))
              .join('\n')}
          </code>
        </Disclosure>
      )}
      {resources.length > 0 && (
        <Disclosure title="Resources" hint={formatCount(resources.length)}>
          <Table
            label="Resources"
            columns={['Type', 'Name', 'Language', 'Offset', 'Size', 'Starts like']}
            rows={resources.map(({ type, name, language, offset, size, content }) => [
              type,
              name,
              language,
              <OffsetLink offset={offset} size={size} />,
              formatSize(size),
              content,
            ])}
          />
        </Disclosure>
      )}
      {overlays.length > 0 && (
        <Disclosure title="Overlay" hint="data added after the program">
          <Table
            label="Overlay"
            columns={['Offset', 'Size', 'Starts like']}
            rows={overlays.map(({ offset, size, content }) => [
              <OffsetLink offset={offset} size={size} />,
              formatSize(size),
              content ?? 'no known file type',
            ])}
          />
        </Disclosure>
      )}
    </>
  );
}
