import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { Icon, type IconName } from './icons';

interface ButtonProps {
  onClick: () => void;
  children?: ComponentChildren;
  icon?: IconName;
  /** The name of a button that has only an icon. */
  label?: string;
  tip?: string;
  primary?: boolean;
  /** Without a frame. */
  quiet?: boolean;
  /** Makes it a toggle. */
  pressed?: boolean;
  disabled?: boolean;
}

export function Button({ onClick, children, icon, label, tip, primary, quiet, pressed, disabled }: ButtonProps) {
  const classes = ['button', primary && 'primary', quiet && 'quiet', children === undefined && 'square'];
  return (
    <button
      type="button"
      class={classes.filter(Boolean).join(' ')}
      aria-label={label}
      title={tip ?? label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A button that looks like a link, for a small action beside text. */
export function Link({ onClick, tip, children }: Pick<ButtonProps, 'onClick' | 'tip' | 'children'>) {
  return (
    <button type="button" class="link" title={tip} onClick={onClick}>
      {children}
    </button>
  );
}

export interface Option<T> {
  value: T;
  label: string;
  icon?: IconName;
  tip?: string;
}

interface SegmentsProps<T> {
  label: string;
  options: readonly Option<T>[];
  value: T | null;
  onChange: (value: T) => void;
}

/** A row of buttons of which one is chosen. */
export function Segments<T extends string>({ label, options, value, onChange }: SegmentsProps<T>) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          title={option.tip}
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.icon && <Icon name={option.icon} />}
          {option.label}
        </button>
      ))}
    </div>
  );
}

interface MenuProps {
  label: string;
  icon?: IconName;
  primary?: boolean;
  /** It opens upward. */
  up?: boolean;
  children: ComponentChildren;
}

export function Menu({ label, icon, primary, up, children }: MenuProps) {
  const open = useSignal(false);
  const opener = useRef<HTMLButtonElement>(null);
  const close = () => {
    open.value = false;
    opener.current?.focus();
  };
  const moveFocus = (menu: HTMLElement, step: number) => {
    const items = [...menu.querySelectorAll<HTMLElement>('[role=menuitem]:enabled')];
    const index = items.findIndex((item) => item === document.activeElement);
    items.at((Math.max(index, step < 0 ? 0 : -1) + step) % items.length)?.focus();
  };
  return (
    <div
      class={up ? 'menu up' : 'menu'}
      onKeyDown={(event) => {
        if (event.key === 'Escape') close();
        else if (event.key === 'ArrowDown') moveFocus(event.currentTarget, 1);
        else if (event.key === 'ArrowUp') moveFocus(event.currentTarget, -1);
        else return;
        event.preventDefault();
      }}
      onFocusOut={(event) => {
        if (!event.currentTarget.contains(event.relatedTarget as Node | null)) open.value = false;
      }}
    >
      <button
        ref={opener}
        type="button"
        class={primary ? 'button primary' : 'button'}
        aria-haspopup="menu"
        aria-expanded={open.value}
        onClick={(event) => {
          event.currentTarget.focus(); // Safari gives a clicked button no focus.
          open.value = !open.value;
        }}
      >
        {icon && <Icon name={icon} />}
        {label}
        <Icon name="chevron" />
      </button>
      {open.value && (
        <div role="menu" aria-label={label} tabIndex={-1} onClick={close}>
          {children}
        </div>
      )}
    </div>
  );
}

interface MenuItemProps {
  title: string;
  /** Shown at its right, such as an extension. */
  note?: string;
  disabled?: boolean;
  onClick: () => void;
  children?: ComponentChildren;
}

export function MenuItem({ title, note, disabled, onClick, children }: MenuItemProps) {
  return (
    <button type="button" role="menuitem" disabled={disabled} onClick={onClick}>
      <strong>{title}</strong>
      <code>{note}</code>
      <span>{children}</span>
    </button>
  );
}
