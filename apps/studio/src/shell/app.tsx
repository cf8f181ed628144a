import { useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { fromDrop, fromPicker } from '../project/sources';
import { storageFailed } from '../project/storage';
import { Button, Menu, MenuItem } from '../ui/buttons';
import { Icon } from '../ui/icons';
import { Notice } from '../ui/panels';
import logo from './logo.svg';
import type { Studio } from './studio';

/** Whether files are being dragged over the window. */
function useDrop(studio: Studio) {
  const dragging = useSignal(false);
  useEffect(() => {
    const listening = new AbortController();
    const listen = (
      type: 'dragover' | 'dragleave' | 'drop',
      handle: (event: DragEvent, files: DataTransfer) => void,
    ) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        handle(event, event.dataTransfer);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    listen('dragover', () => (dragging.value = true));
    listen('dragleave', (event) => (dragging.value = event.relatedTarget !== null));
    listen('drop', (_event, files) => {
      dragging.value = false;
      void studio.openFiles(fromDrop(files));
    });
    return () => listening.abort();
  }, [studio]);
  return dragging.value;
}

function Welcome({ studio, choose }: { studio: Studio; choose: () => void }) {
  const view = studio.view.value;
  return (
    <main class="welcome">
      <h1>{view.headline}</h1>
      <div class="drop-zone">
        <Icon name="open" />
        <strong>Drop a level here, with its side files or its folder</strong>
        <span>{view.formats}</span>
        <Button primary onClick={choose}>
          Choose files
        </Button>
        <small>Everything runs in this page. Your files never leave this machine.</small>
      </div>
      <h2>Or try a sample</h2>
      <div class="samples">
        {view.samples.map((sample) => (
          <button key={sample.title} onClick={() => void studio.openSample(view, sample)}>
            <strong>{sample.title}</strong>
            <span>{sample.blurb}</span>
          </button>
        ))}
      </div>
    </main>
  );
}

function FileName({ studio }: { studio: Studio }) {
  const opened = studio.opened.value;
  if (!opened) return null;
  if (opened.choices.length < 2) return <span class="file-name">{opened.project.main}</span>;
  return (
    <select
      class="file-name"
      aria-label="File"
      value={opened.project.main}
      onChange={(event) => void studio.openMain(event.currentTarget.value)}
    >
      {opened.choices.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function App({ studio }: { studio: Studio }) {
  const picker = useRef<HTMLInputElement>(null);
  const dragging = useDrop(studio);
  const opened = studio.opened.value;
  const current = studio.view.value;
  const choose = () => picker.current?.click();
  const openChosen = (input: HTMLInputElement) => {
    if (input.files?.length) void studio.openFiles(fromPicker(input.files));
    input.value = ''; // So that the same file can be chosen again.
  };
  return (
    <div class="app" aria-busy={studio.loading.value}>
      <header class="top-bar">
        <span class="brand">
          <img src={logo} alt="" />
          Wend <span>Studio</span>
        </span>
        <nav aria-label="Views">
          {studio.views.map((view) => (
            <button
              key={view.id}
              aria-current={view === current ? 'page' : undefined}
              onClick={() => {
                if (view !== current) void studio.show(view);
              }}
            >
              {view.title}
            </button>
          ))}
        </nav>
        <div class="top-middle">
          <FileName studio={studio} />
          {storageFailed.value && <small>The browser will not keep this over a reload</small>}
        </div>
        <Menu label="Samples">
          {current.samples.map((sample) => (
            <MenuItem key={sample.title} title={sample.title} onClick={() => void studio.openSample(current, sample)}>
              {sample.blurb}
            </MenuItem>
          ))}
        </Menu>
        <Button icon="open" onClick={choose}>
          Open
        </Button>
        <input ref={picker} type="file" multiple hidden onChange={(event) => openChosen(event.currentTarget)} />
      </header>
      {studio.loading.value && <progress class="opening" aria-label="Opening" />}
      {opened && <opened.view.Content key={opened.serial} />}
      {!opened && !studio.loading.value && <Welcome studio={studio} choose={choose} />}
      {studio.fault.value !== null && (
        <div class="toast">
          <Notice kind="error" onDismiss={() => (studio.fault.value = null)}>
            {studio.fault.value}
          </Notice>
        </div>
      )}
      {dragging && <div class="drop-veil">Drop to open</div>}
    </div>
  );
}
