// A program's own icon, which the browser draws once it has the header of an .ico file.
import { useCallback, type JSX } from 'react';
import type { ProgramEvidence } from '../../../formats/pe/evidence/evidence.ts';

const ICO_HEADER_BYTES = 22;

type Icon = NonNullable<ProgramEvidence['icon']>;

function icoFile(file: Blob, { offset, size, side }: Icon): Blob {
  const header = new DataView(new ArrayBuffer(ICO_HEADER_BYTES));
  // Its type and the number of images, then the one image's width, height, size and place.
  header.setUint16(2, 1, true);
  header.setUint16(4, 1, true);
  header.setUint8(6, side);
  header.setUint8(7, side);
  header.setUint32(14, size, true);
  header.setUint32(18, ICO_HEADER_BYTES, true);
  return new Blob([header, file.slice(offset, offset + size)], { type: 'image/x-icon' });
}

export function ProgramIcon({
  file,
  icon: { offset, size, side },
}: {
  file: Blob;
  icon: Icon;
}): JSX.Element {
  const load = useCallback(
    (image: HTMLImageElement) => {
      const url = (image.src = URL.createObjectURL(icoFile(file, { offset, size, side })));
      return () => URL.revokeObjectURL(url);
    },
    [file, offset, size, side],
  );
  return (
    <img
      ref={load}
      alt="The program’s icon"
      onError={({ currentTarget }) => (currentTarget.hidden = true)}
    />
  );
}
