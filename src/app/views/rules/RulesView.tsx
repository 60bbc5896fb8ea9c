// The user's own rules, and the packs that are built in.
import type { JSX } from 'react';
import { OwnRules } from './OwnRules.tsx';
import { Packs } from './Packs.tsx';
import './rules.css';

export function RulesView(): JSX.Element {
  return (
    <>
      <div className="prose">
        <h1>YARA rules</h1>
        <p className="lead">
          Bytelens runs these rules on every file that you check. The rules run on this device.
        </p>
      </div>
      <OwnRules />
      <Packs />
    </>
  );
}
