import type { JSX } from 'react';
import { adviceOf, alertsOf } from '../../../verdict/alerts.ts';
import { printable } from '../../../common/printable.ts';
import type { Detection, Report, ScoredLevel } from '../../../report/report.ts';
import { LEVEL_NAMES } from '../../../verdict/verdict.ts';

const BANDS: ScoredLevel[] = ['no-signs', 'suspicious', 'malware-like'];

/** The three levels side by side, with a mark where the score lies within its own. */
function Scale({ detection }: { detection: Detection }): JSX.Element {
  const { suspicious, malwareLike } = detection.calibration.thresholds;
  const edges = [0, suspicious, malwareLike, 1];
  const band = BANDS.indexOf(detection.level);
  const within = (detection.score - edges[band]) / (edges[band + 1] - edges[band] || 1);
  return (
    <div className="scale" aria-hidden="true">
      {BANDS.map((level, index) => (
        <span key={level} className={index === band ? 'reached' : undefined}>
          {/* Drawn by the style sheet, so that the only level in the status text is the verdict's. */}
          <span data-name={LEVEL_NAMES[level]} />
          {index === band && <i style={{ left: `${4 + within * 92}%` }} />}
        </span>
      ))}
    </div>
  );
}

export function VerdictPanel({ report }: { report: Report }): JSX.Element {
  const { level, headline, explanation, caveats, detection } = report.verdict;
  const alerts = alertsOf(report);
  const advice = adviceOf(report);
  return (
    <>
      {alerts.map((alert) => (
        <section key={alert.headline} className="verdict" data-level="alert">
          <div>
            <p className="level">Warning</p>
            <h2>{alert.headline}</h2>
            <p>{printable(alert.detail)}</p>
          </div>
        </section>
      ))}
      <section className={advice ? 'verdict' : 'verdict outranked'} data-level={level}>
        <div>
          <p className="level">{LEVEL_NAMES[level]}</p>
          <h2>{headline}</h2>
          {[explanation, ...caveats].map((text) => (
            <p key={text}>{printable(text)}</p>
          ))}
          {report.pe !== null && !report.signature && (
            <p className="muted">Its signature is still being checked.</p>
          )}
        </div>
        {advice && (
          <div className="next">
            <h3>What to do</h3>
            <p>{advice}</p>
            {detection && <Scale detection={detection} />}
          </div>
        )}
      </section>
    </>
  );
}
