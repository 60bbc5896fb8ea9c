// What can be done with a file's result. It comes after the verdict.
import type { JSX } from 'react';
import { listedReport } from '../../state/listed-row.ts';
import { ExportMenu } from './ExportMenu.tsx';
import { FilePicker } from './FilePicker.tsx';
import { SaveButton } from './SaveButton.tsx';
import { useExportSubject } from './use-export-subject.ts';
import type { ShownFile } from './use-shown-file.ts';

export function FileActions({ shown }: { shown: ShownFile }): JSX.Element {
  const { name, report, file, complete, inside } = shown;
  const subject = useExportSubject(shown);
  return (
    <div className="actions spaced">
      <ExportMenu
        name={`${name}.bytelens`}
        disabled={!report || (report.verdict.provisional && !complete)}
        subject={subject}
        listed={() => inside.map((row) => () => listedReport(row))}
      >
        {report?.file.parent && !report.error && <SaveButton report={report} file={file} />}
      </ExportMenu>
      <FilePicker primary={false} />
    </div>
  );
}
