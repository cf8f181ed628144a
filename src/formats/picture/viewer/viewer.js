// Joins the page's controls to the camera, the painter and the player. viewer.cmake puts all the modules in one scope.
import { Camera } from './camera.js';
import { drawCompass, drawLabels, drawRulers } from './overlay.js';
import { Painter } from './painter.js';
import { Player, element } from './player.js';
import { NumberReader, cssColor, positionsOf, readBackdrop, readTimeline } from './unpack.js';

class Viewer {
  #scene = element('scene', HTMLCanvasElement);
  #overlay = element('overlay', HTMLCanvasElement);
  #cutSlider = element('cut', HTMLInputElement);
  #backdrop;
  #camera;
  #painter;
  #floors;
  /** @type {import("./unpack.js").Shapes[]} */
  #moving = [];
  /** @type {Player | undefined} */
  #player;
  #due = false;

  /**
   * @param {import("./unpack.js").Backdrop} backdrop
   * @param {ReturnType<typeof readTimeline>} moments
   */
  constructor(backdrop, moments) {
    this.#backdrop = backdrop;
    this.#describe(moments.length > 0);
    this.#camera = new Camera(backdrop);
    this.#painter = new Painter(this.#scene, backdrop);
    this.#floors = positionsOf(backdrop.shapes.triangles);
    if (moments.length > 0) {
      this.#player = new Player(moments, ({ shapes }) => {
        this.#painter.showFrame(shapes);
        this.#moving = [shapes];
        this.#redraw();
      });
    }
    this.#followPointer();
    element('fit', HTMLElement).onclick = () => this.#press('f');
    element('top', HTMLElement).onclick = () => this.#press('t');
    addEventListener('input', () => this.#redraw());
    addEventListener('keydown', (event) => {
      // The controls keep the keys that work them.
      const taken = event.target !== this.#overlay && event.target !== document.body && /^( |Arrow.*)$/.test(event.key);
      if (taken || event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.#press(event.key, event.shiftKey)) event.preventDefault();
    });
    new ResizeObserver(() => this.#redraw()).observe(this.#scene);
  }

  /** @param {boolean} isRecording */
  #describe(isRecording) {
    const { title, caption, legend, flat } = this.#backdrop;
    document.title = element('title', HTMLElement).textContent = title || 'Wend';
    element('caption', HTMLElement).textContent = caption;
    for (const { text, color } of legend) {
      const [item, swatch] = [document.createElement('li'), document.createElement('i')];
      swatch.style.background = cssColor(color);
      item.append(swatch, text);
      element('legend', HTMLElement).append(item);
    }
    for (const control of document.querySelectorAll('.solid')) control.toggleAttribute('hidden', flat);
    element('help', HTMLElement).textContent = [
      flat ? 'Drag or arrows: pan' : 'Drag or arrows: orbit \u00b7 with Shift: pan',
      'wheel, + \u2212: zoom',
      'F: fit',
      ...(isRecording ? ['Space: play', 'comma, period: step'] : []),
    ].join(' \u00b7 ');
  }

  /** The height above which nothing is drawn. */
  get #cut() {
    const share = this.#cutSlider.valueAsNumber / Number(this.#cutSlider.max);
    const [low, high] = [this.#backdrop.low[1], this.#backdrop.high[1]];
    return share < 1 ? low + 2 + share * (high - low) : 1e30;
  }

  /** @type {(across: number, down: number, pans: boolean) => void} */
  #drag(across, down, pans) {
    if (pans || this.#backdrop.flat) this.#camera.pan(across, down);
    else this.#camera.orbit(across, down);
  }

  /** @type {(key: string, shift?: boolean) => boolean} */
  #press(key, shift = false) {
    const camera = this.#camera;
    /** @type {Record<string, () => void>} */
    const actions = {
      arrowleft: () => this.#drag(30, 0, shift),
      arrowright: () => this.#drag(-30, 0, shift),
      arrowup: () => this.#drag(0, 30, shift),
      arrowdown: () => this.#drag(0, -30, shift),
      '+': () => camera.zoom(1.25),
      '=': () => camera.zoom(1.25),
      '-': () => camera.zoom(0.8),
      f: () => camera.reset(),
      t: () => {
        if (!this.#backdrop.flat) [camera.yaw, camera.pitch] = [0, Math.PI / 2];
        camera.fit();
      },
      ' ': () => this.#player?.toggle(),
      ',': () => this.#player?.skip(-1),
      '.': () => this.#player?.skip(1),
    };
    const action = actions[key.toLowerCase()];
    action?.();
    this.#redraw();
    return action !== undefined;
  }

  #followPointer() {
    const overlay = this.#overlay;
    /** @type {Map<number, PointerEvent>} */
    const held = new Map();
    overlay.onpointerdown = (event) => {
      overlay.setPointerCapture(event.pointerId);
      held.set(event.pointerId, event);
    };
    overlay.onlostpointercapture = (event) => held.delete(event.pointerId);
    overlay.oncontextmenu = (event) => event.preventDefault();
    overlay.onpointermove = (event) => {
      const last = held.get(event.pointerId);
      if (!last) {
        this.#showPlace(event.offsetX, event.offsetY);
        return;
      }
      held.set(event.pointerId, event);
      const other = [...held.values()].find((pointer) => pointer !== event);
      if (other) {
        /** @param {PointerEvent} pointer */
        const spread = (pointer) => Math.max(1, Math.hypot(pointer.x - other.x, pointer.y - other.y));
        this.#camera.zoom(spread(event) / spread(last));
      }
      const pans = other !== undefined || event.shiftKey || event.buttons > 1;
      this.#drag((event.x - last.x) / held.size, (event.y - last.y) / held.size, pans);
      this.#redraw();
    };
    /** @param {WheelEvent} event */
    const zoom = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.#camera.zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
      this.#redraw();
    };
    overlay.addEventListener('wheel', zoom, { passive: false });
  }

  /**
   * As `--from` and `--to` take it.
   * @type {(x: number, y: number) => void}
   */
  #showPlace(x, y) {
    const { flat, yDown, origin, step } = this.#backdrop;
    const point = flat ? this.#camera.unproject(x, y) : this.#camera.pick(this.#floors, x, y, this.#cut);
    const world = point?.map((steps, axis) => ((origin[axis] ?? 0) + steps * step) * (axis === 1 && yDown ? -1 : 1));
    const parts = world?.slice(0, flat ? 2 : 3).map((value) => Number(value.toFixed(2)));
    element('place', HTMLElement).textContent = parts?.join(', ') ?? '';
  }

  #redraw() {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      this.#draw();
    });
  }

  #draw() {
    const [camera, backdrop, cut] = [this.#camera, this.#backdrop, this.#cut];
    [camera.width, camera.height] = [Math.max(1, this.#scene.clientWidth), Math.max(1, this.#scene.clientHeight)];
    if (!camera.moved) camera.fit();
    const [width, height] = [Math.round(camera.width * devicePixelRatio), Math.round(camera.height * devicePixelRatio)];
    for (const canvas of [this.#scene, this.#overlay]) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    }
    this.#painter.paint(camera, cut, element('level', HTMLInputElement).checked);
    const metres = backdrop.origin[1] + cut * backdrop.step;
    element('height', HTMLElement).textContent = cut < backdrop.high[1] + 2 ? `${metres.toFixed(1)} m` : '';

    const pen = this.#overlay.getContext('2d');
    if (!pen) return;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    Object.assign(pen, { font: '12px system-ui, sans-serif', textBaseline: 'middle', lineWidth: 2 });
    (backdrop.flat ? drawRulers : drawCompass)(pen, camera, backdrop);
    if (element('labels', HTMLInputElement).checked) drawLabels(pen, camera, [...this.#moving, backdrop.shapes], cut);
  }
}

/** @param {unknown} error */
function showProblem(error) {
  element('problem', HTMLElement).textContent = error instanceof Error ? error.message : String(error);
}

addEventListener('unhandledrejection', (event) => showProblem(event.reason));
element('scene', HTMLElement).addEventListener('webglcontextlost', () =>
  showProblem('WebGL stopped; reload the page.'),
);
Promise.all([
  NumberReader.of(document.querySelector('script.backdrop')).then(readBackdrop),
  NumberReader.of(document.querySelector('script.timeline')).then(readTimeline),
])
  .then(([backdrop, moments]) => new Viewer(backdrop, moments))
  .catch(showProblem);
