// The invoice's files as their receiver would see them on Windows.
import { useCallback, type JSX, type ReactNode } from 'react';
import { FILE_NAMES, MAIL, type InvoiceFile } from '../../../samples/invoice-story.ts';
import { Facts } from '../ui/Facts.tsx';
import { useInvoiceFiles } from './use-samples.ts';

/** The program and the shortcut use a PDF icon as a disguise. */
const ICONS: Record<InvoiceFile, string> = {
  mail: 'EML',
  archive: 'ZIP',
  program: 'PDF',
  shortcut: 'PDF',
  pdf: 'PDF',
  workbook: 'XLS',
  reminder: 'EML',
  qr: 'PNG',
  command: 'TXT',
  installer: 'APP',
  tampered: 'APP',
};

/** Windows hides the last extension. */
export const shownName = (file: InvoiceFile): string => FILE_NAMES[file].replace(/\.\w+$/, '');

export function FileTile({
  file,
  children,
}: {
  file: InvoiceFile;
  children?: ReactNode;
}): JSX.Element {
  return (
    <div className="file-tile">
      <span className="file-icon" data-icon={ICONS[file]}>
        {ICONS[file]}
      </span>
      <span>
        <strong>{shownName(file)}</strong>
        {children}
      </span>
    </div>
  );
}

export function Window({ title, children }: { title: string; children: ReactNode }): JSX.Element {
  return (
    <figure className="window">
      <figcaption>{title}</figcaption>
      <div>{children}</div>
    </figure>
  );
}

export function QrWindow(): JSX.Element {
  const picture = useInvoiceFiles().files?.qr.file;
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(picture!);
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [picture],
  );
  return (
    <Window title="Invoice 2041">
      <p>Scan to pay with PayPal.</p>
      {picture && <img ref={show} className="qr-code" alt="A QR code" />}
    </Window>
  );
}

export function MailWindow(): JSX.Element {
  return (
    <Window title="Inbox">
      <Facts
        facts={[
          ['From', MAIL.from],
          ['Subject', MAIL.subject],
        ]}
      />
      <p>{MAIL.body}</p>
      <FileTile file="archive" />
    </Window>
  );
}
