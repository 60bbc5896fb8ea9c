// Shows a folder's classes, duplicates and unreadable files before a run.
import type { JSX } from 'react';
import { countOf, formatCount } from '../../../common/format.ts';
import type { Survey } from '../../../lab/datasets/survey.ts';
import { PictureCanvas } from '../pictures/PictureCanvas.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Check } from '../ui/fields.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Table } from '../ui/Table.tsx';

interface Props {
  survey: Survey;
  labels: string[];
  onLabels(labels: string[]): void;
}

export function SampleSurvey({ survey, labels, onLabels }: Props): JSX.Element {
  const { kinds, classes, duplicates, unreadable, skipped } = survey;
  const tooSmall = classes.filter((found) => found.tooSmall).map(({ label }) => label);
  const toggle = (label: string, on: boolean): void =>
    onLabels(on ? [...labels, label] : labels.filter((other) => other !== label));
  return (
    <Panel
      title="Check the data"
      about="Clear a checkbox to leave that class out. Near-duplicates count once under “Distinct”."
    >
      <Facts
        facts={[
          ['Samples', kinds.map(({ kind, samples }) => countOf(samples, kind)).join(', ')],
          [
            'Duplicates',
            `${formatCount(duplicates.exact)} exact, ${formatCount(duplicates.near)} near`,
          ],
          [
            'Not used',
            `${countOf(skipped, 'stray file')} skipped, ${formatCount(unreadable.length)} unreadable`,
          ],
          ['Too small', tooSmall.length > 0 ? tooSmall.join(', ') : null],
        ]}
      />
      <Table
        label="Classes"
        columns={['Class', 'Samples', 'Distinct', 'Examples']}
        rows={classes
          .filter((found) => !found.tooSmall)
          .map(({ label, samples, distinct, examples }) => [
            <Check value={labels.includes(label)} onChange={(on) => toggle(label, on)}>
              {label}
            </Check>,
            formatCount(samples),
            formatCount(distinct),
            <div className="examples">
              {examples.map((picture, index) => (
                <PictureCanvas key={index} picture={picture} />
              ))}
            </div>,
          ])}
      />
      {duplicates.acrossLabels.length > 0 && (
        <Disclosure
          title="Duplicates under different labels"
          hint={formatCount(duplicates.acrossLabels.length)}
        >
          <Table
            label="Duplicates"
            columns={['Labels', 'Files']}
            rows={duplicates.acrossLabels.map((set) => [
              set.labels.join(', '),
              set.paths.join(', '),
            ])}
          />
        </Disclosure>
      )}
      {unreadable.length > 0 && (
        <Disclosure title="Unreadable files" hint={formatCount(unreadable.length)}>
          <Table
            label="Unreadable files"
            columns={['File', 'Cause']}
            rows={unreadable.map(({ path, cause }) => [path, cause])}
          />
        </Disclosure>
      )}
    </Panel>
  );
}
