// The answer: should I worry, why, and what do I do now?
import type { JSX } from 'react';
import { trustedSigner } from '../../../authenticode/signature.ts';
import { printable } from '../../../common/printable.ts';
import { mainReasons } from '../../../report/reasons.ts';
import type { Report } from '../../../report/report.ts';
import { isInDoubt, isSoftware } from '../../../verdict/wording/advice.ts';
import { LEVEL_NAMES } from '../../../verdict/wording/levels.ts';
import { reliabilityOf } from '../../../verdict/wording/reliability.ts';
import { PictureCanvas } from '../pictures/PictureCanvas.tsx';
import { focusChecksumField } from '../report/ChecksumField.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { quoted } from '../ui/inert.ts';
import { Chain } from './Chain.tsx';
import { ProgramIcon } from './ProgramIcon.tsx';
import type { ShownFile } from './use-shown-file.ts';

const NEVER_A_GUARANTEE =
  'Bytelens reads a file without running it. Bytelens cannot see what the file would download later, and may miss new kinds of attack.';

/** The publisher, if known, and whether the name is verified. */
function publisherOf({ signature, evidence, pe }: Report): string | null {
  if (!signature || (!pe && signature.signatures.length === 0)) return null;
  const signer = trustedSigner(signature);
  if (signer) return `Publisher: ${signer}, verified`;
  const claimed =
    signature.signatures[0]?.signer?.name ??
    evidence?.version?.strings.find(({ name }) => name === 'CompanyName')?.value;
  return claimed ? `Claims to be from ${claimed}, not verified` : 'Publisher unknown';
}

/** Whether a checksum could settle an unclear verdict, and none has been given. */
function wantsChecksum({ file, verdict, gaps, checksum }: Report): boolean {
  const { level, outcome, provisional } = verdict;
  const isCut = gaps.some(({ code }) => code === 'truncated');
  const isUnsettled = !provisional && outcome === level && isInDoubt(level) && !isCut;
  return isUnsettled && isSoftware(file.role) && !file.parent && !checksum;
}

function Thumbnail({
  shown: { report, pictures, setTab },
}: {
  shown: ShownFile;
}): JSX.Element | null {
  if (!report?.pe || !pictures) return null;
  const open = (): void => {
    setTab('Pictures');
    document.querySelector('[role=tablist]')?.scrollIntoView();
  };
  return (
    <button
      className="thumbnail"
      aria-label="See this program as a picture"
      title="See this program as a picture"
      onClick={open}
    >
      <PictureCanvas picture={pictures.byteImage} />
    </button>
  );
}

/** `shown` is absent on a slide, which leads nowhere. */
export function VerdictPanel({
  report,
  shown,
}: {
  report: Report;
  shown?: ShownFile;
}): JSX.Element {
  const { level, outcome, provisional, headline, advice, caveats } = report.verdict;
  const [icon, file] = [report.evidence?.icon, shown?.file];
  const publisher = publisherOf(report);
  const isWaiting = provisional && level === 'not-assessed';
  return (
    <section
      className="verdict"
      data-level={outcome === 'warning' ? outcome : level}
      data-provisional={provisional}
    >
      <div>
        <div className="identity">
          {icon && file && <ProgramIcon file={file} icon={icon} />}
          <p>
            <span className="level">
              {provisional && (isWaiting ? 'Provisional' : 'Provisional: ')}
              {!isWaiting && LEVEL_NAMES[level]}
            </span>{' '}
            {publisher && <span className="muted">{printable(publisher)}</span>}
          </p>
          {shown && <Thumbnail shown={shown} />}
        </div>
        <h2>{quoted(headline)}</h2>
        {shown && <Chain report={report} shown={shown} />}
        <ul className="reasons" aria-label="Why">
          {mainReasons(report).map((text) => (
            <li key={text}>{quoted(text)}</li>
          ))}
        </ul>
      </div>
      <div className="next">
        <h3>What to do</h3>
        <p>{quoted(advice)}</p>
        {shown && wantsChecksum(report) && (
          <p>
            <button onClick={focusChecksumField}>Compare a checksum</button>
          </p>
        )}
        {caveats.map((text) => (
          <p key={text} className="muted">
            {quoted(text)}
          </p>
        ))}
        {!provisional && !report.error && (
          <Disclosure title="How reliable is this?">
            {[...reliabilityOf(report), NEVER_A_GUARANTEE].map((text) => (
              <p key={text}>{text}</p>
            ))}
          </Disclosure>
        )}
      </div>
    </section>
  );
}
