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
        <p className="lead">You can check this yourself. This page shows you how.</p>
      </div>
      <Panel
        title="What your browser enforces"
        about="This protection applies from your first visit, on any website that hosts Bytelens."
      >
        <p>
          This page gives your browser a rule, called a Content Security Policy. The rule blocks
          loading anything from other sites, and sending anything to them. The rule applies to the
          page and to every background worker that reads your file. There are no ads, analytics or
          external fonts.
        </p>
        <Disclosure title="Show the rule">
          <code className="listing">{policyInForce()?.replaceAll('; ', ';\n')}</code>
        </Disclosure>
      </Panel>
      <Panel
        title="How to check the rest"
        about="The rule does not block requests to this site itself. You can test that your file is not sent here either."
      >
        <ol>
          <li>Wait until the bottom of the page says that Bytelens is ready to work offline.</li>
          <li>Turn off Wi-Fi, or unplug the network cable.</li>
          <li>
            Check your file. You get the same report, because the check does not use a server.
          </li>
        </ol>
        <p>
          Bytelens downloads its own files, in the same order for everyone, whether or not you check
          anything. Checking a file makes no network requests. You can confirm this in the Network
          tab of your browser’s developer tools.
        </p>
      </Panel>
      <Panel
        title="What is kept"
        about="Clearing this site’s data in your browser removes all of it."
      >
        <p>
          Your browser stores the app, its models, your choice of engine and which one is faster,
          and anything that you save in the Lab, Rules or the Library. Nothing else about a file
          that you check is stored: no name, hash, report or password. When you close the tab, your
          reports are gone, unless you exported them.
        </p>
        {phase === 'ready' && !persistent && (
          <p>
            Your browser may clear the saved app when space runs low. Installing Bytelens from the
            browser’s menu usually prevents that.
          </p>
        )}
      </Panel>
      <Panel title="Licences" about="Each part of Bytelens has its own licence.">
        <p>
          See the licences of <a href="licenses.txt">the libraries that Bytelens uses</a> and of{' '}
          <a href="7-zip-license.txt">7-Zip</a>, which opens archives. The rule packs are credited
          under <a href="#rules">Rules</a>.
        </p>
      </Panel>
      <Panel title="The link to VirusTotal" about="Nothing is sent unless you click the link.">
        <p>
          A report links to VirusTotal. If you click that link, VirusTotal receives the file’s
          SHA-256 hash and your IP address, and so learns that you have this file. The file itself
          is not sent.
        </p>
      </Panel>
    </>
  );
}
