import { useEffect } from 'preact/hooks';
import { Button } from '../ui/buttons';
import type { History } from './history';

/** They bring their keys along. */
export function UndoButtons<T>({ history }: { history: History<T> }) {
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const typing = event.target instanceof HTMLInputElement && event.target.type === 'text';
      const key = event.key.toLowerCase();
      if (typing || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
      event.preventDefault();
      if (key === 'y' || event.shiftKey) history.redo();
      else history.undo();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, [history]);
  const [past, future] = [history.past.value.length, history.future.value.length];
  return (
    <>
      <Button quiet icon="undo" label="Undo" tip="Undo (Ctrl+Z)" disabled={past === 0} onClick={() => history.undo()} />
      <Button
        quiet
        icon="redo"
        label="Redo"
        tip="Redo (Ctrl+Shift+Z)"
        disabled={future === 0}
        onClick={() => history.redo()}
      />
      <Button
        quiet
        tip="Go back to the file as it was opened"
        disabled={!history.edited}
        onClick={() => history.revert()}
      >
        Revert
      </Button>
    </>
  );
}
