// What capa's rules find in a program's code, the rarest first, each with the function that shows it.
import type { JSX } from 'react';
import type { CodeCapability, CodeResult } from '../../../code/result.ts';
import { countOf, formatCount } from '../../../common/format.ts';
import {
  capabilityTitle,
  CODE_CREDIT,
  codeNotes,
  describeShare,
  isCommonInCode,
  UNREAD_CODE,
} from '../../../verdict/wording/program-code.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { quoted } from '../ui/inert.ts';
import { Panel } from '../ui/Panel.tsx';
import { FunctionView } from './FunctionView.tsx';
import type { ProgramCode } from './use-program-code.ts';
import { UseRow, UsesSearch } from './UsesSearch.tsx';

type CodeWorker = NonNullable<ProgramCode['worker']>;

function CapabilityRow({
  worker,
  capability,
}: {
  worker: CodeWorker;
  capability: CodeCapability;
}): JSX.Element {
  const { rule, attack, functions } = capability;
  return (
    <Disclosure title={capabilityTitle(capability)} hint={describeShare(capability)}>
      {attack.length > 0 && (
        <p className="muted">
          MITRE ATT&amp;CK: {attack.map(({ id, name }) => `${name} (${id})`).join(', ')}.
        </p>
      )}
      {functions.length > 0 ? (
        <FunctionView worker={worker} functions={functions} mark={{ rule }} />
      ) : (
        <p>The file as a whole shows this, and no single function.</p>
      )}
    </Disclosure>
  );
}

function Results({ worker, result }: { worker: CodeWorker; result: CodeResult }): JSX.Element {
  const { capabilities, stackStrings, indicators, entry, functionCount } = result;
  const rows = (listed: CodeCapability[]): JSX.Element[] =>
    listed.map((one) => <CapabilityRow key={one.rule} worker={worker} capability={one} />);
  const own = capabilities.filter(({ isRuntime }) => !isRuntime);
  const folded = {
    'Also found in many ordinary programs': own.filter(isCommonInCode),
    'Only in the language’s own library': capabilities.filter(({ isRuntime }) => isRuntime),
  };
  const rare = own.filter((one) => !isCommonInCode(one));
  return (
    <>
      {codeNotes(result).map((note) => (
        <p key={note}>{note}</p>
      ))}
      {result.rules && rare.length === 0 && (
        <p>The rules found nothing uncommon in its {countOf(functionCount, 'function')}.</p>
      )}
      {rows(rare)}
      {Object.entries(folded).map(
        ([title, listed]) =>
          listed.length > 0 && (
            <Disclosure key={title} title={title} hint={formatCount(listed.length)}>
              {rows(listed)}
            </Disclosure>
          ),
      )}
      {stackStrings.length > 0 && (
        <Disclosure
          title="Strings that the code builds while it runs"
          hint={formatCount(stackStrings.length)}
        >
          {indicators.length > 0 && (
            <p>{quoted(`They include ${indicators.map(({ value }) => value).join(', ')}.`)}</p>
          )}
          {stackStrings.map(({ text, function: user }) => (
            <UseRow key={text} worker={worker} use={{ kind: 'string', text, functions: [user] }} />
          ))}
        </Disclosure>
      )}
      {entry && (
        <Disclosure title="Where the program starts">
          <FunctionView worker={worker} functions={[entry]} mark={{}} />
        </Disclosure>
      )}
      <UsesSearch worker={worker} />
    </>
  );
}

export function ProgramCodePanel({
  code: { result, worker, problem, progress },
}: {
  code: ProgramCode;
}): JSX.Element {
  return (
    <Panel
      title="What its code does"
      about={result?.rules ? CODE_CREDIT : 'This does not change the verdict.'}
    >
      {problem ? (
        <p className="notice">{quoted(`Bytelens could not read the code. ${problem}`)}</p>
      ) : result?.unread ? (
        <p>{UNREAD_CODE[result.unread]}</p>
      ) : result && worker ? (
        <Results worker={worker} result={result} />
      ) : (
        <label className="reading-code muted">
          Reading the code… <progress value={progress || undefined} />
        </label>
      )}
    </Panel>
  );
}
