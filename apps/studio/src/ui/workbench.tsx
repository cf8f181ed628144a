import { type ReadonlySignal, useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Jobs } from '../engine/jobs';
import { cssColor, isAlarm, type LegendEntry } from '../render/shapes';
import type { Viewport } from '../render/viewport';
import { shellLine } from '../settings/settings';
import { Button } from './buttons';
import { Notice } from './panels';

function Progress({ jobs }: { jobs: Jobs }) {
  if (jobs.busy.value === null) return null;
  return (
    <div class="floating busy">
      <span>{jobs.busy.value}</span>
      {jobs.progress.value === null ? (
        <progress key="unknown" aria-label={jobs.busy.value} />
      ) : (
        <progress key="known" aria-label={jobs.busy.value} value={jobs.progress.value} />
      )}
      <Button onClick={() => jobs.cancel()}>Cancel</Button>
    </div>
  );
}

function Fault({ jobs }: { jobs: Jobs }) {
  if (jobs.fault.value === null) return null;
  return (
    <Notice kind="error" onDismiss={() => (jobs.fault.value = null)}>
      {jobs.fault.value}
    </Notice>
  );
}

export function Legend({ entries }: { entries: readonly LegendEntry[] }) {
  if (entries.length === 0) return null;
  return (
    <ul class="legend" aria-label="Legend">
      {entries.map(({ text, color }, index) => (
        <li key={index}>
          <i class={isAlarm(color) ? 'hatched' : ''} style={{ backgroundColor: cssColor(color) }} />
          {text}
        </li>
      ))}
    </ul>
  );
}

function Command({ words }: { words: ReadonlySignal<string[]> }) {
  const copied = useSignal('');
  const line = shellLine(['wend', ...words.value]);
  const code = useRef<HTMLElement>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(line);
      copied.value = line;
    } catch {
      if (code.current) getSelection()?.selectAllChildren(code.current); // For the user to copy.
    }
  };
  return (
    <div class="command">
      <code ref={code} role="status" aria-live="off" aria-label="Matching command">
        {line}
      </code>
      <Button
        quiet
        icon={copied.value === line ? 'check' : 'copy'}
        label="Copy the command"
        onClick={() => void copy()}
      />
    </div>
  );
}

interface WorkbenchProps {
  viewport: Viewport;
  /** Its progress, Cancel button and fault show over the viewport. */
  jobs: Jobs;
  /** The arguments of the `wend` command that does what the page shows. */
  command: ReadonlySignal<string[]>;
  /** The left panel, and what stays under it as it scrolls. */
  settings: ComponentChildren;
  settingsFooter?: ComponentChildren;
  /** The right panel. */
  results: ComponentChildren;
  /** Beside the command: saving and exporting. */
  actions?: ComponentChildren;
  // Over the viewport.
  topLeft?: ComponentChildren;
  topRight?: ComponentChildren;
  right?: ComponentChildren;
  bottom?: ComponentChildren;
  notices?: ComponentChildren;
}

/** The layout that every view has. */
export function Workbench(props: WorkbenchProps) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(props.viewport.element), [props.viewport]);
  return (
    <main class="workbench" aria-busy={props.jobs.busy.value !== null}>
      <aside class="panel left" aria-label="Settings">
        <div class="scrolls">{props.settings}</div>
        {props.settingsFooter && <div class="panel-footer">{props.settingsFooter}</div>}
      </aside>
      <div class="centre">
        <div class="over top-left">{props.topLeft}</div>
        <div ref={holder} />
        <div class="over top-right">{props.topRight}</div>
        <div class="over middle-right">{props.right}</div>
        <div class="over bottom">{props.bottom}</div>
        <div class="over notices">
          <Progress jobs={props.jobs} />
          <Fault jobs={props.jobs} />
          {props.notices}
        </div>
      </div>
      <aside class="panel right" aria-label="Results">
        <div class="scrolls">{props.results}</div>
      </aside>
      <footer>
        <Command words={props.command} />
        {props.actions}
      </footer>
    </main>
  );
}
