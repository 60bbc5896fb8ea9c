// Which family a program resembles, and where the network looked.
import { useEffect, useState, type JSX } from 'react';
import type { Family } from '../../../checks/models/answers.ts';
import { geometryOf, offsetAt } from '../../../features/geometry.ts';
import type { Pictures } from '../../../features/picture.ts';
import { messageOf } from '../../../common/errors.ts';
import { formatPercent } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import type { Report } from '../../../report/report.ts';
import { hostFor } from '../../state/models.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Table } from '../ui/Table.tsx';
import { describePlace, PICTURE_NAMES } from './describe-place.ts';
import { FileMap } from './FileMap.tsx';
import { PictureCanvas } from './PictureCanvas.tsx';

type Evidence = NonNullable<Family['evidence']>;

interface Props {
  report: Report;
  pictures: Pictures;
}

const glow = (value: number): [number, number, number, number] => [255, 140, 0, 190 * value ** 2];

type MapProps = Props & { map: Evidence['activationMap'] };

export function FamilyMap({
  report,
  pictures,
  map: { picture, side, values },
}: MapProps): JSX.Element {
  const overlay = <PictureCanvas picture={{ side, pixels: values }} palette={glow} />;
  return <FileMap report={report} pictures={pictures} kind={picture} overlay={overlay} />;
}

function ActivationMap(props: MapProps): JSX.Element {
  const { picture, network, label, side, values } = props.map;
  const peak = values.indexOf(Math.max(...values));
  const [x, y] = [peak % side, Math.floor(peak / side)].map((cell) => (cell + 0.5) / side);
  const offset = offsetAt(geometryOf(picture, props.report.file.size), x, y);
  return (
    <div className="picture-layout">
      <FamilyMap {...props} />
      <div>
        <h3>Where the network looked</h3>
        <p>
          Orange marks the parts that {network} found most like “{printable(label)}”, the closest
          class. The picture is “{PICTURE_NAMES[picture]}”.
        </p>
        <p className="muted">
          This shows only one method. Other methods, listed below, may have more weight.
        </p>
        <p>Strongest point: {describePlace(props.report, offset)}.</p>
      </div>
    </div>
  );
}

/** Runs the methods without a vote too, now that they are shown. A string is an error message. */
function useEveryMethod({ report: { texture }, pictures }: Props): Family | string | undefined {
  const [result, setResult] = useState<Family | string>();
  useEffect(() => {
    if (!texture) return;
    const controller = new AbortController();
    void hostFor(controller.signal)
      .resemble({ pictures, texture, everyMethod: true })
      .catch(messageOf)
      .then((found) => controller.signal.aborted || setResult(found));
    return () => controller.abort();
  }, [pictures, texture]);
  return result;
}

const NETWORKS = {
  GoogLeNet: 'looks at the whole byte image through filters of several sizes at once.',
  MobileNetV2: 'is the smallest and fastest, and was made for phones.',
  'ResNet-18': 'lets what its early layers see skip ahead to the later ones.',
  'DenseNet-121': 'feeds every layer to all the later ones.',
};

/** Each network answers once for each picture that it sees. The answer with the most weight is shown. */
function NetworkAnswers({ methods }: Pick<Evidence, 'methods'>): JSX.Element {
  const answers = Object.entries(NETWORKS).map(([network, about]): [string, string] => {
    const [best] =
      methods
        .filter(({ name }) => name.includes(network))
        .toSorted((a, b) => b.weight - a.weight)[0]?.top ?? [];
    return [
      network,
      `${best ? `Its closest class is “${best.label}” (${formatPercent(best.score)}).` : 'It has not answered.'} This network ${about}`,
    ];
  });
  return (
    <>
      <h3>Each network’s answer</h3>
      <p className="muted">A network must choose a class that it knows, even when none fits.</p>
      <Facts facts={answers} />
    </>
  );
}

function Methods({ evidence, ...props }: Props & { evidence: Evidence }): JSX.Element {
  const every = useEveryMethod(props);
  const { methods } = (typeof every === 'object' && every.evidence) || evidence;
  return (
    <>
      <NetworkAnswers methods={methods} />
      {typeof every === 'string' && (
        <p className="muted">Some methods could not run. {printable(every)}</p>
      )}
      <Disclosure title="Each method's top three">
        <MethodTable methods={methods} />
      </Disclosure>
    </>
  );
}

function MethodTable({ methods }: Pick<Evidence, 'methods'>): JSX.Element {
  return (
    <div className="wrapping">
      <p className="muted">
        Each method’s weight depends on how well the method did in testing. A method with a weight
        of 0% has no effect. Only the combined result above can be “No name given”.
      </p>
      <Table
        label="Each method's top three"
        columns={['Method', 'Weight', 'First', 'Second', 'Third']}
        rows={methods
          .toSorted((a, b) => b.weight - a.weight)
          .map(({ name, weight, top }) => [
            name,
            formatPercent(weight),
            ...top.map(({ label, score }) => (
              <>
                {printable(label)} <span className="muted">{formatPercent(score)}</span>
              </>
            )),
          ])}
      />
    </div>
  );
}

function headlineOf({ status, name }: Family): string {
  if (status === 'named') return `Resembles ${name}`;
  return status === 'abstained' ? 'No name given' : 'Not compared';
}

export function FamilyPanel({ report, pictures }: Props): JSX.Element {
  const { family } = report;
  const evidence = family?.evidence;
  return (
    <Panel
      title="Family resemblance"
      about="Bytelens compares the program’s header and pictures with those of known malware families. Unrelated programs can look alike, so this comparison never changes the verdict."
    >
      <div aria-live="polite">
        <h3 className="answer">{family ? printable(headlineOf(family)) : 'Comparing…'}</h3>
        <p>{printable(family?.reason ?? '')}</p>
        {family?.model && <p>This result comes from your model “{printable(family.model)}”.</p>}
      </div>
      {evidence && (
        <>
          <p className="muted">
            The model knows only these families, from {printable(evidence.known.period)}:{' '}
            {printable(evidence.known.families.join(', '))}. The model also misses many files from
            these families, so a file that gets no name can still be malware.
          </p>
          <ActivationMap report={report} pictures={pictures} map={evidence.activationMap} />
          <Methods report={report} pictures={pictures} evidence={evidence} />
        </>
      )}
    </Panel>
  );
}
