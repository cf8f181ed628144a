import type { WalkInput } from './trial';

const heldKeys = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'ShiftLeft', 'ShiftRight'];
const pressedKeys = ['Space', 'KeyE'];

/** The keys that walk, by their place on the keyboard, so that any layout has them under the left hand. */
export class WalkKeys {
  private readonly held = new Set<string>();
  /** Since the last frame, so that a tap between two frames counts. */
  private readonly pressed = new Set<string>();

  constructor(element: HTMLElement) {
    element.addEventListener('keyup', (event) => this.held.delete(event.code));
    element.addEventListener('blur', () => this.held.clear());
  }

  press(event: KeyboardEvent) {
    if (heldKeys.includes(event.code)) this.held.add(event.code);
    else if (!pressedKeys.includes(event.code)) return false;
    if (!event.repeat) this.pressed.add(event.code);
    return true;
  }

  /** `x` and `z` point up the screen. */
  take([x, z]: [number, number]): WalkInput {
    const down = (code: string) => this.held.has(code) || this.pressed.has(code);
    const forward = Number(down('KeyW')) - Number(down('KeyS'));
    const right = Number(down('KeyD')) - Number(down('KeyA'));
    const input: WalkInput = {
      wish: [forward * x - right * z, forward * z + right * x],
      sprint: down('ShiftLeft') || down('ShiftRight'),
      jump: down('Space'),
      interact: down('KeyE'),
    };
    this.pressed.clear();
    return input;
  }
}
