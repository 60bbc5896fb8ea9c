// The form fields that the views share.
import type { JSX, ReactNode } from 'react';
import { inert } from './inert.ts';

interface FieldProps<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

/** `options` are [value, what to show]. */
export function Choice<T extends string>({
  label,
  value,
  onChange,
  options,
}: FieldProps<T> & { options: [string, string][] }): JSX.Element {
  return (
    <label className="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.target.value as T)}>
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {inert(name)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Passes on whatever is typed, NaN included, so that no other number is used in its place. */
export function WholeNumber({
  label,
  value,
  onChange,
  min,
  max,
}: FieldProps<number> & { min: number; max: number }): JSX.Element {
  return (
    <label className="field">
      {label}
      <input
        type="number"
        min={min}
        max={max}
        defaultValue={value}
        aria-invalid={!(Number.isInteger(value) && value >= min && value <= max)}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
    </label>
  );
}

export function Check({
  children,
  value,
  onChange,
}: Omit<FieldProps<boolean>, 'label'> & { children: ReactNode }): JSX.Element {
  return (
    <label>
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />{' '}
      {inert(children)}
    </label>
  );
}

export function Checks<T extends string>({
  label,
  value,
  onChange,
  options,
}: FieldProps<T[]> & { options: [T, string][] }): JSX.Element {
  const toggle = (changed: T, on: boolean): void =>
    onChange(
      options
        .map(([option]) => option)
        .filter((option) => (option === changed ? on : value.includes(option))),
    );
  return (
    <fieldset className="checks">
      <legend>{label}</legend>
      {options.map(([option, name]) => (
        <Check key={option} value={value.includes(option)} onChange={(on) => toggle(option, on)}>
          {name}
        </Check>
      ))}
    </fieldset>
  );
}

export function Search({
  label,
  value,
  onChange,
  hint,
}: FieldProps<string> & { hint: string }): JSX.Element {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={hint}
      spellCheck={false}
      autoComplete="off"
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
