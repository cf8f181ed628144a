import { type ComponentChildren, toChildArray } from 'preact';
import { useMemo } from 'preact/hooks';
import { remembered } from '../project/storage';
import { Button } from './buttons';
import { Icon } from './icons';

interface SectionProps {
  title: string;
  /** Shown at the right of its title. */
  note?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, note, children }: SectionProps) {
  return (
    <section class="section" aria-label={title}>
      <h2>
        {title}
        <small>{note}</small>
      </h2>
      {children}
    </section>
  );
}

/** A section that folds, and stays as it was left. */
export function Foldout({ title, note, open = false, children }: SectionProps & { open?: boolean }) {
  const unfolded = useMemo(() => remembered(`foldout/${title}`, open), [title]);
  const toggle = ({ currentTarget: button }: { currentTarget: HTMLElement }) => {
    unfolded.value = !unfolded.value;
    // One at the foot of its panel would unfold out of sight.
    if (unfolded.value) requestAnimationFrame(() => button.closest('section')?.scrollIntoView({ block: 'nearest' }));
  };
  return (
    <section class="section" aria-label={title}>
      <h2>
        <button type="button" aria-expanded={unfolded.value} onClick={toggle}>
          <Icon name="chevron" />
          {title}
        </button>
        <small>{note}</small>
      </h2>
      {unfolded.value && children}
    </section>
  );
}

/** What is selected, for over the viewport. */
export function Card({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}) {
  return (
    <section class="floating card" aria-label={title}>
      <h2>
        <span>{title}</span>
        <Button quiet icon="close" label="Deselect" onClick={onClose} />
      </h2>
      {children}
    </section>
  );
}

interface NoticeProps {
  kind: 'info' | 'warning' | 'error';
  onDismiss?: () => void;
  children: ComponentChildren;
}

/** The library's messages name flags, which must not break at their dashes. */
function withWholeFlags(children: ComponentChildren) {
  const split = (text: string) =>
    text.split(/(--[a-z-]+)/).map((part, index) => (index % 2 ? <code>{part}</code> : part));
  return toChildArray(children).map((child) => (typeof child === 'string' ? split(child) : child));
}

/** Its kind shows in its icon's shape, and not only in its colour. */
export function Notice({ kind, onDismiss, children }: NoticeProps) {
  return (
    <div class={`notice ${kind}`} role={kind === 'error' ? 'alert' : undefined}>
      <Icon name={kind} />
      <div>{withWholeFlags(children)}</div>
      {onDismiss && <Button quiet icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

/** Names and values. A row whose value is null is left out. */
export function Facts({ rows }: { rows: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(rows).map(
        ([name, value]) =>
          value !== null && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function figure(value: number, decimals = 0) {
  return value.toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}
