// A text area with line numbers, which can jump to a line.
import { useEffect, useId, useRef, type JSX } from 'react';

const EXAMPLE = `rule packed_with_upx {
  meta:
    description = "Has UPX's section names"
  strings:
    $name = "UPX0"
  condition:
    uint16(0) == 0x5A4D and $name in (0..1024)
}`;

interface Props {
  text: string;
  onChange(text: string): void;
  /** Each new object selects its line. */
  jump: { line: number } | null;
}

function selectLine(area: HTMLTextAreaElement, line: number): void {
  // The area's own value, since it turns every line ending into one character.
  const lines = area.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  const lineHeight = parseFloat(getComputedStyle(area).lineHeight);
  area.scrollTo(0, line * lineHeight - area.clientHeight / 2);
}

export function RuleEditor({ text, onChange, jump }: Props): JSX.Element {
  const id = useId();
  const lines = text.split('\n');
  const area = useRef<HTMLTextAreaElement>(null);
  const numbers = useRef<HTMLPreElement>(null);
  useEffect(() => {
    if (jump && area.current) selectLine(area.current, jump.line);
  }, [jump]);
  return (
    <div className="field">
      <label htmlFor={id}>Type or paste rules, or drop .yar files here</label>
      <div className="rule-editor">
        <div aria-hidden>
          <pre ref={numbers}>{lines.map((_, i) => i + 1).join('\n')}</pre>
          {/* Gives the column the width of the last number. */}
          <span>{lines.length}</span>
        </div>
        <textarea
          id={id}
          ref={area}
          rows={14}
          wrap="off"
          spellCheck={false}
          autoComplete="off"
          placeholder={EXAMPLE}
          value={text}
          onChange={(event) => onChange(event.target.value)}
          onScroll={({ currentTarget }) =>
            numbers.current?.style.setProperty('top', `${-currentTarget.scrollTop}px`)
          }
        />
      </div>
    </div>
  );
}
