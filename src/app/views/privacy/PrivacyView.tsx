// How to check that a file stays on the device.
import type { JSX } from 'react';
import { offline } from '../../state/offline.ts';
import { useStore } from '../../state/store.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Panel } from '../ui/Panel.tsx';

function policyInForce(): string | undefined {
  return document.querySelector<HTMLMetaElement>('meta[http-equiv="Content-Security-Policy"]')
    ?.content;
}

export function PrivacyView(): JSX.Element {
  const { phase, persistent } = useStore(offline);
  return (
    <>
      <div className="prose">
        <h1>Your file stays on this device</h1>
        <p className="lead">You do not have to take that on trust. Here is how to know.</p>
      </div>
      <Panel
        title="What your browser enforces"
        about="This holds from the first visit, on any host."
      >
        <p>
          This page gives your browser a rule: load nothing from, and send nothing to, any site but
          this one. The rule binds the page and every background worker that reads your file. There
          are no adverts, analytics or outside fonts.
        </p>
        <Disclosure title="Show the rule">
          <code className="listing">{policyInForce()?.replaceAll('; ', ';\n')}</code>
        </Disclosure>
      </Panel>
      <Panel
        title="How to check the rest"
        about="The rule cannot cover this site itself, but you can."
      >
        <ol>
          <li>Wait until the foot of the page says that Bytelens is ready to work offline.</li>
          <li>Turn off Wi-Fi, or pull the cable.</li>
          <li>Check your file. You get the same report, because no server had any part in it.</li>
        </ol>
        <p>
          Bytelens downloads its own files, in the same order for everyone, whether or not you check
          anything. Checking a file makes no request at all, as the Network tab of your browser’s
          developer tools will show.
        </p>
      </Panel>
      <Panel
        title="What is kept"
        about="Clearing this site’s data in your browser removes all of it."
      >
        <p>
          The app, its models, your choice of engine, and what you ask the Lab, Rules or the Library
          to keep. Nothing else about a file that you check is stored: not its name, its hashes, its
          report or a password. Close the tab and it is gone, unless you exported it.
        </p>
        {phase === 'ready' && !persistent && (
          <p>
            Your browser may clear the saved app when space runs low. Installing Bytelens from the
            browser’s menu usually prevents that.
          </p>
        )}
      </Panel>
      <Panel title="What it is made of" about="Each part keeps its own licence.">
        <p>
          See the licences of <a href="licenses.txt">its libraries</a> and of{' '}
          <a href="7-zip-license.txt">7-Zip</a>, which opens archives. The rule packs are credited
          under <a href="#rules">Rules</a>.
        </p>
      </Panel>
      <Panel title="The one way out" about="It needs your click.">
        <p>
          A report links to VirusTotal. Following that link sends them the file’s SHA-256 and your
          IP address, which tells them that you have this file. The file itself is not sent.
        </p>
      </Panel>
    </>
  );
}
