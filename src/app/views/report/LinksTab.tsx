// A file's links with the sites that they really lead to, and its other addresses.
import type { JSX } from 'react';
import { formatCount } from '../../../common/format.ts';
import type { Report } from '../../../report/report.ts';
import { quoted } from '../ui/inert.ts';
import { Panel } from '../ui/Panel.tsx';
import { Indicators } from './Indicators.tsx';

export function LinksTab({
  report: { facts, findings, indicators },
}: {
  report: Report;
}): JSX.Element {
  const { listed = [], count = 0 } = facts?.links ?? {};
  const misleading = findings.flatMap((finding) =>
    finding.code === 'link-misleads' ? finding.host : [],
  );
  const addresses = new Set(listed.map(({ address }) => address));
  return (
    <>
      {listed.length > 0 && (
        <Panel title="Links" about="Where each link really goes. Bytelens opened none of them.">
          <ul className="findings">
            {listed.map(({ shown, host, address, via, isQrCode }, index) => (
              <li key={index} data-level={misleading.includes(host) ? 'suspicious' : 'info'}>
                <span className="level">
                  {misleading.includes(host) ? 'Misleading' : isQrCode ? 'QR code' : 'Link'}
                </span>
                <span>
                  {shown && shown !== address ? `“${quoted(shown)}” goes` : 'Goes'} to{' '}
                  <strong>{quoted(host)}</strong>
                  {via.length > 0 && `, through ${quoted(via.join(' and '))}`}
                  <br />
                  <code className="muted">{quoted(address)}</code>
                </span>
              </li>
            ))}
          </ul>
          {count > listed.length && (
            <p className="muted spaced">There are {formatCount(count)} links in all.</p>
          )}
        </Panel>
      )}
      <Indicators indicators={indicators.filter(({ value }) => !addresses.has(value))} isOpen />
    </>
  );
}
