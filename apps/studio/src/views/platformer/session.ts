import type { Exports } from '../../edit/exports';
import type { Editor } from './editor';
import type { Picture } from './picture';
import type { Stage } from './stage';
import type { Tools } from './tools';

/** The state of the Platformer view. */
export interface Session {
  editor: Editor;
  stage: Stage;
  tools: Tools;
  picture: Picture;
  exports: Exports;
}
