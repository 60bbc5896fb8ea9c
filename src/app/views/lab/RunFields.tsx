// The fields for the preset, the split and the seed.
import type { JSX } from 'react';
import { MAX_SEED } from '../../../common/lab-limits.ts';
import type { ImageOptions } from '../../../lab/experiments/experiment.ts';
import { Choice, WholeNumber } from '../ui/fields.tsx';

type Settings = Pick<ImageOptions, 'preset' | 'split' | 'seed'>;

interface Props {
  settings: Settings;
  /** What to show for each choice. */
  names: { presets: Record<Settings['preset'], string>; splits: Record<Settings['split'], string> };
  set(change: Partial<Settings>): void;
}

/** The settings that every experiment has. */
export function RunFields({ settings, names, set }: Props): JSX.Element {
  return (
    <>
      <Choice
        label="Preset"
        value={settings.preset}
        options={Object.entries(names.presets)}
        onChange={(preset) => set({ preset })}
      />
      <Choice
        label="Split"
        value={settings.split}
        options={Object.entries(names.splits)}
        onChange={(split) => set({ split })}
      />
      <WholeNumber
        label="Seed"
        value={settings.seed}
        min={0}
        max={MAX_SEED}
        onChange={(seed) => set({ seed })}
      />
    </>
  );
}
