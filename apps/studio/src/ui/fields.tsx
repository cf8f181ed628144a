import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { Button, type Option } from './buttons';

export interface FieldProps {
  label: string;
  /** Shown while the field is hovered or has the focus. */
  tip?: string;
  /** Given while the value is not the default. */
  onReset?: () => void;
}

const tipWidth = 250;

interface FrameProps extends FieldProps {
  id: string;
  children: ComponentChildren;
  below?: ComponentChildren;
}

function Frame({ id, label, tip, onReset, children, below }: FrameProps) {
  // Fixed to the window, since a panel that scrolls would clip it.
  const placeTip = ({ currentTarget: field }: { currentTarget: HTMLElement }) => {
    const { left, right, top } = field.getBoundingClientRect();
    field.style.setProperty('--tip-left', `${left < innerWidth / 2 ? right + 22 : left - 22 - tipWidth}px`);
    field.style.setProperty('--tip-top', `${Math.min(top, innerHeight - 140)}px`);
    field.removeAttribute('data-read');
  };
  // The tip lies over the level, where the user now wants to see what the change does.
  const dropTip = ({ currentTarget: field }: { currentTarget: HTMLElement }) => field.setAttribute('data-read', '');
  return (
    <div
      class={onReset ? 'field changed' : 'field'}
      onPointerEnter={placeTip}
      onFocusIn={placeTip}
      onInput={dropTip}
      onKeyDown={(event) => event.key === 'Escape' && dropTip(event)}
    >
      <label for={id}>{label}</label>
      {onReset && <Button quiet icon="undo" label={`Reset ${label}`} onClick={onReset} />}
      {children}
      {below}
      {tip && (
        <span class="tip" role="tooltip" id={`${id}-tip`}>
          {tip}
        </span>
      )}
    </div>
  );
}

interface TextBoxProps {
  id?: string;
  label?: string;
  value: string;
  placeholder?: string;
  numeric?: boolean;
  onChange: (value: string) => void;
}

/** Tells of a change on Enter and on leaving it. What is being typed outlasts a redraw. */
export function TextBox({ id, label, value, placeholder, numeric, onChange }: TextBoxProps) {
  const draft = useSignal<string | null>(null);
  const commit = () => {
    const typed = draft.value?.trim();
    draft.value = null;
    if (typed !== undefined && typed !== value) onChange(typed);
  };
  return (
    <input
      id={id}
      type="text"
      aria-label={label}
      aria-describedby={id && `${id}-tip`}
      inputMode={numeric ? 'decimal' : 'text'}
      autocomplete="off"
      spellcheck={false}
      placeholder={placeholder}
      value={draft.value ?? value}
      onInput={(event) => (draft.value = event.currentTarget.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit();
        if (event.key === 'Escape') draft.value = null;
      }}
    />
  );
}

/** A slider's reach, which is the useful part of a setting's range. Any value can be typed. */
export interface Reach {
  min: number;
  max: number;
  /** Without one the slider is logarithmic, and stops at round numbers. */
  step?: number;
}

function stopsOf({ min, max, step }: Reach) {
  const tidy = (value: number) => Number(value.toPrecision(10));
  if (step !== undefined) {
    return Array.from({ length: Math.round((max - min) / step) + 1 }, (_, index) => tidy(min + index * step));
  }
  const stops: number[] = [];
  for (let power = Math.floor(Math.log10(min)); 10 ** power <= max; ++power) {
    for (const digits of [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8]) stops.push(tidy(digits * 10 ** power));
  }
  return stops.filter((stop) => stop >= min && stop <= max);
}

interface NumberFieldProps extends FieldProps {
  value: string;
  unit?: string;
  reach: Reach;
  /** Gets text as it was typed, so that the library can judge it. */
  onChange: (value: string) => void;
}

export function NumberField({ value, unit = '', reach, onChange, ...field }: NumberFieldProps) {
  const id = useId();
  const stops = stopsOf(reach);
  const number = /^\+?inf$/i.test(value) ? reach.max : parseFloat(value) || 0;
  const gap = (index: number) => Math.abs((stops[index] ?? 0) - number);
  const nearest = stops.reduce((best, _, index) => (gap(index) < gap(best) ? index : best), 0);
  const slider = (
    <input
      type="range"
      aria-label={`${field.label} slider`}
      aria-valuetext={`${value} ${unit}`}
      aria-describedby={`${id}-tip`}
      min={0}
      max={stops.length - 1}
      value={nearest}
      style={{ '--filled': `${(100 * nearest) / (stops.length - 1)}%` }}
      onInput={(event) => onChange(String(stops[event.currentTarget.valueAsNumber]))}
    />
  );
  return (
    <Frame id={id} {...field} below={slider}>
      <span class="number">
        <TextBox id={id} numeric value={value} onChange={onChange} />
        <span>{unit}</span>
      </span>
    </Frame>
  );
}

interface TextFieldProps extends FieldProps {
  value: string;
  placeholder?: string;
  onChange: (value: string) => void;
}

export function TextField({ value, placeholder, onChange, ...field }: TextFieldProps) {
  const id = useId();
  return (
    <Frame id={id} {...field}>
      <TextBox id={id} value={value} placeholder={placeholder} onChange={onChange} />
    </Frame>
  );
}

interface SelectProps<T> {
  id?: string;
  label?: string;
  value: T;
  options: readonly Option<T>[];
  onChange: (value: T) => void;
}

export function Select<T extends string>({ id, label, value, options, onChange }: SelectProps<T>) {
  return (
    <select
      id={id}
      aria-label={label}
      aria-describedby={id && `${id}-tip`}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value as T)}
    >
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

export function ChoiceField<T extends string>({ value, options, onChange, ...field }: FieldProps & SelectProps<T>) {
  const id = useId();
  return (
    <Frame {...field} id={id}>
      <Select id={id} value={value} options={options} onChange={onChange} />
    </Frame>
  );
}

interface SwitchFieldProps extends FieldProps {
  value: boolean;
  onChange: (value: boolean) => void;
}

export function SwitchField({ value, onChange, ...field }: SwitchFieldProps) {
  const id = useId();
  return (
    <Frame id={id} {...field}>
      <input
        id={id}
        type="checkbox"
        role="switch"
        aria-describedby={`${id}-tip`}
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </Frame>
  );
}
