// Takes a link, a command or an e-mail's source as text.
import { useState, type FormEvent, type JSX } from 'react';
import { openText } from '../../state/open-files.ts';

export function PasteBox(): JSX.Element {
  const [text, setText] = useState('');
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    openText(text);
  };
  return (
    <form className="paste-box" onSubmit={submit}>
      <label htmlFor="pasted">Or paste a link, a command or an e‑mail’s source</label>
      <textarea
        id="pasted"
        rows={2}
        value={text}
        onChange={({ target }) => setText(target.value)}
        // A browser's spelling check may send the text to a server.
        spellCheck={false}
        autoComplete="off"
        autoCapitalize="off"
      />
      <button disabled={text.trim() === ''}>Check this text</button>
    </form>
  );
}
