import type { WordsFor } from '../../edit/exports';
import { baseName, download, stemOf } from '../../project/project';
import { fileArgument, flagsOf, settingsFile } from '../../settings/settings';
import { Menu, MenuItem } from '../../ui/buttons';
import type { Editor } from './editor';
import type { Session } from './session';

const isBaked = (editor: Editor) => /\.wend$/i.test(editor.levelFile);
const levelWords = (editor: Editor) => [fileArgument(editor.levelFile), ...flagsOf(editor.settings.value, 2)];

/** Only a scene can hold what has been placed. */
export function matchingCommand(editor: Editor) {
  const [agent, goal] = [editor.agent.value, editor.goal.value];
  const start = editor.spotOf(agent?.position);
  if (editor.isScene || editor.items.value.length > 0) return ['run', fileArgument(editor.file)];
  if (!goal || !start)
    return isBaked(editor) ? ['info', fileArgument(editor.levelFile)] : ['bake', ...levelWords(editor)];
  const costs = Object.entries(agent?.costs ?? {}).map(([tag, cost]) => `--cost=${tag}=${cost}`);
  return ['path', ...levelWords(editor), `--from=${start.join()}`, `--to=${goal.join()}`, ...costs];
}

export function Actions({ session: { editor, stage, exports } }: { session: Session }) {
  const stem = stemOf(editor.levelFile);
  const platforms = editor.platformFiles();
  const unready = stage.jobs.busy.value !== null || stage.player.info.value === null;
  const saveScene = () => {
    download(baseName(editor.file), editor.text.value);
    for (const [name, text] of platforms) download(name, text);
  };
  const produce = (name: string, shown: WordsFor, run?: WordsFor) => () => exports.produce(name, shown, run);
  const preview: WordsFor = (path) => ['bake', ...levelWords(editor), '--preview', path];
  const noBake = unready || isBaked(editor);
  return (
    <>
      <Menu up label="Save">
        <MenuItem
          title="Settings"
          note=".json"
          onClick={() => download(`${stem}.settings.json`, settingsFile(editor.settings.value))}
        >
          For wend bake --settings
        </MenuItem>
        <MenuItem title="Scene" note=".json" onClick={saveScene}>
          For wend run{platforms.size > 0 && ', with a file for each size of platform'}. Keep it beside the level
        </MenuItem>
      </Menu>
      <Menu up primary icon="download" label="Export">
        <MenuItem
          title="Baked level"
          note=".wend"
          disabled={noBake}
          onClick={produce(`${stem}.wend`, (path) => ['bake', ...levelWords(editor), '-o', path])}
        >
          For the library. What you placed is in the scene
        </MenuItem>
        <MenuItem
          title="JSON"
          note=".json"
          disabled={noBake}
          onClick={produce(`${stem}.map.json`, (path) => ['export', ...levelWords(editor), '-o', path])}
        >
          Segments, links and flights, for your own tools
        </MenuItem>
        <MenuItem
          title="Picture"
          note=".png"
          disabled={noBake}
          onClick={produce(`${stem}.map.png`, preview, (path) => [...preview(path), '-o', '/tmp/pictured.wend'])}
        >
          The level, with what is in reach
        </MenuItem>
        <MenuItem
          title="Recording"
          note=".html"
          disabled={unready}
          onClick={produce(`${stem}.html`, (path) => ['run', fileArgument(editor.file), '--record', path])}
        >
          The scene from its start, as one page to scrub
        </MenuItem>
      </Menu>
    </>
  );
}
