// Decodes what the user has selected, and opens the result as a file inside this one.
import { useState, type JSX } from 'react';
import type { Encoding } from '../../../formats/script/decode-selection.ts';
import { openChild } from '../../state/open-files.ts';
import { inExtractWorker } from '../../workers/extract-client.ts';
import { Notes } from '../ui/Notes.tsx';
import { useAttempt } from '../ui/use-attempt.ts';

const ENCODINGS: Record<Encoding, string> = {
  base64: 'Base 64',
  hex: 'Hex',
  inflate: 'Inflate',
  xor: 'XOR',
};

interface Props {
  parent: string;
  selection?: Blob;
  /** Text that comes out of a script is read as code of that language. */
  extension?: string;
}

export function DecodeBar({ parent, selection, extension = 'txt' }: Props): JSX.Element {
  const { busy, problems, attempt } = useAttempt();
  const [key, setKey] = useState('');
  async function decode(encoding: Encoding): Promise<void> {
    const { file, isText } = await inExtractWorker((api) =>
      api.decodeSelection(selection!, encoding, key),
    );
    openChild(parent, `after ${ENCODINGS[encoding]}${isText ? `.${extension}` : ''}`, file);
  }
  return (
    <div className="decode" role="group" aria-label="Decode the selection">
      <div className="actions">
        <span className="muted">
          {selection ? 'Decode the selection:' : 'Select text to decode it:'}
        </span>
        {(Object.keys(ENCODINGS) as Encoding[]).map((encoding) => (
          <button
            key={encoding}
            disabled={!selection || busy}
            onClick={() => attempt(() => decode(encoding))}
          >
            {ENCODINGS[encoding]}
          </button>
        ))}
        <input
          size={16}
          aria-label="XOR key"
          placeholder="Key: text or 0x1F"
          spellCheck={false}
          autoComplete="off"
          value={key}
          onChange={({ target }) => setKey(target.value)}
        />
      </div>
      <div aria-live="polite">
        <Notes notes={problems} />
      </div>
    </div>
  );
}
