// A program as the three papers see it: its pictures and texture, the header model's vote, and the networks' answers.
import type { JSX } from 'react';
import { printable } from '../../../common/printable.ts';
import type { Pictures } from '../../../features/picture.ts';
import type { Report } from '../../../report/report.ts';
import { KIND_NAMES } from '../../../verdict/wording/models.ts';
import { Bar } from '../ui/Bar.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Panel } from '../ui/Panel.tsx';
import { FamilyPanel } from './FamilyPanel.tsx';
import { PicturesPanel } from './PicturesPanel.tsx';

const VOTES = {
  'no-signs': 'ordinary',
  suspicious: 'unusual',
  'malware-like': 'very like malware',
};

function HeaderVote({ report: { verdict, gaps } }: { report: Report }): JSX.Element {
  const { detection } = verdict;
  const failure = gaps.find(({ code }) => code === 'no-detector');
  return (
    <Panel
      title="The header model’s vote"
      about="A small network (a 1D-CNN) and a forest of decision trees read the numbers in the program’s header."
    >
      {detection ? (
        <div data-level={detection.level}>
          <p>
            Among {KIND_NAMES[detection.kind]}, this header looks{' '}
            <strong className="level">{VOTES[detection.level]}</strong>. It scores{' '}
            {detection.score.toFixed(2)} on a scale from 0 to 1, and a score from{' '}
            {detection.calibration.thresholds.suspicious.toFixed(2)} is unusual.
          </p>
          <Bar share={detection.score} />
          <Facts
            facts={detection.reasons.map(({ label, value, usual }) => [
              label,
              `${value} (usual: ${usual})`,
            ])}
          />
        </div>
      ) : (
        <p>
          {failure
            ? printable(failure.message)
            : 'The header model has no vote here, because it cannot tell programs of this kind apart.'}
        </p>
      )}
    </Panel>
  );
}

export function PicturesTab({
  report,
  pictures,
}: {
  report: Report;
  pictures?: Pictures;
}): JSX.Element {
  if (!pictures)
    return (
      <p className="muted spaced">The pictures are drawn once the whole file has been read.</p>
    );
  return (
    <>
      <PicturesPanel report={report} pictures={pictures} />
      <HeaderVote report={report} />
      <FamilyPanel report={report} pictures={pictures} />
    </>
  );
}
