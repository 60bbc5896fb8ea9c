// A program's sections, imports, exports and header fields.
import type { JSX } from 'react';
import { countImports, describeEntropy } from '../../../report/report-rows.ts';
import { formatCount, formatHex, formatSize } from '../../../common/format.ts';
import type { Import } from '../../../formats/pe/imports.ts';
import { sectionAccess } from '../../../formats/pe/sections.ts';
import { printable } from '../../../common/printable.ts';
import type { PeReport } from '../../../report/report.ts';
import { OffsetLink } from '../bytes/OffsetLink.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Names } from '../ui/Names.tsx';
import { Notes } from '../ui/Notes.tsx';
import { OneTabStop } from '../ui/OneTabStop.tsx';
import { Paged } from '../ui/Paged.tsx';
import { Table } from '../ui/Table.tsx';

function Imports({ title, imports }: { title: string; imports: Import[] }): JSX.Element | null {
  if (imports.length === 0) return null;
  return (
    <Disclosure title={title} hint={countImports(imports)}>
      <Paged label={title} items={imports}>
        {(shown) => (
          <OneTabStop label={title}>
            {shown.map(({ dll, functions }, index) => (
              <Disclosure key={index} title={dll} hint={formatCount(functions.length)}>
                <Names names={functions} />
              </Disclosure>
            ))}
          </OneTabStop>
        )}
      </Paged>
    </Disclosure>
  );
}

function Sections({ pe, fileSize }: { pe: PeReport; fileSize: number }): JSX.Element {
  return (
    <Table
      label="Sections"
      columns={['Name', 'Offset', 'In the file', 'Address', 'In memory', 'Access', 'Entropy']}
      rows={pe.sections.map((section) => [
        <code>{printable(section.name)}</code>,
        <OffsetLink offset={section.offset} size={section.rawSize} />,
        formatSize(section.rawSize),
        <code>{formatHex(section.virtualAddress)}</code>,
        formatSize(section.virtualSize),
        <code>{sectionAccess(section)}</code>,
        describeEntropy(section, fileSize),
      ])}
    />
  );
}

function HeaderFields({ pe }: { pe: PeReport }): JSX.Element {
  return (
    <Table
      label="Header fields"
      columns={['Field', 'Hexadecimal', 'Decimal']}
      rows={Object.entries({ ...pe.coff, ...pe.optional, ...pe.dos }).map(([name, value]) => [
        name,
        <code>{formatHex(value)}</code>,
        formatCount(value),
      ])}
    />
  );
}

function Directories({ pe }: { pe: PeReport }): JSX.Element {
  return (
    <Table
      label="Directories"
      columns={['Directory', 'Address', 'Size']}
      rows={Object.entries(pe.directories).map(([name, { address, size }]) => [
        name,
        <code>{formatHex(address)}</code>,
        formatSize(size),
      ])}
    />
  );
}

export function PeDetails({ pe, fileSize }: { pe: PeReport; fileSize: number }): JSX.Element {
  return (
    <>
      <Notes notes={pe.notes} />
      <Disclosure title="Sections" hint={formatCount(pe.sections.length)}>
        <Sections pe={pe} fileSize={fileSize} />
      </Disclosure>
      <Imports title="Imports" imports={pe.imports} />
      <Imports title="Delay imports" imports={pe.delayImports} />
      {pe.exportCount > 0 && (
        <Disclosure title="Exports" hint={formatCount(pe.exportCount)}>
          <Names names={pe.exports} />
        </Disclosure>
      )}
      <Disclosure title="Header fields" hint={pe.format}>
        <HeaderFields pe={pe} />
      </Disclosure>
      <Disclosure title="Directories" hint={formatCount(Object.keys(pe.directories).length)}>
        <Directories pe={pe} />
      </Disclosure>
    </>
  );
}
