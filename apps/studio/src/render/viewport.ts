import * as THREE from 'three';
import { drawLabels, type ScreenPoint } from './labels';
import { Layer, type Stage } from './layer';
import type { Style } from './materials';
import { directions, Rig } from './rig';
import type { Box, Point } from './shapes';

// The library's colours are sRGB, and pass through unchanged.
THREE.ColorManagement.enabled = false;

const noCut = 1e12;
/** Pixels that the pointer may move in a click. */
const clickSlack = 4;
const sunDirection = new THREE.Vector3(-0.35, 0.85, 0.4).normalize();

export interface Hit {
  layer: Layer;
  point: Point;
  triangle: number;
}

/** What the pointer and the keyboard do in a viewport, beside moving its camera. */
export interface Tool {
  /** Also for Enter, at the middle of the view. */
  click?(at: ScreenPoint, shift: boolean): void;
  /** Something to drag under the pointer, in place of the camera. It is also asked on hovering, so it changes nothing. */
  grab?(at: ScreenPoint): { move(to: ScreenPoint): void; drop?(): void } | null;
  /** Returns whether it took the key. */
  keyDown?(event: KeyboardEvent): boolean;
}

function makeRenderer() {
  try {
    return new THREE.WebGLRenderer({ antialias: true, alpha: true });
  } catch {
    throw new Error('this browser gives the page no WebGL 2; turn on its graphics acceleration, or use another');
  }
}

/** Draws layers of debug shapes, whenever they or the camera change. In 2D they lie in the XY plane, with Y up. */
export class Viewport {
  readonly element = document.createElement('div');
  readonly rig: Rig;
  tool: Tool = {};

  private readonly renderer = makeRenderer();
  private readonly overlay = document.createElement('canvas');
  private readonly scene = new THREE.Scene();
  private readonly sun = new THREE.DirectionalLight(0xfffaf0, 0.42 * Math.PI);
  private readonly layers: Layer[] = [];
  private readonly stage: Stage;
  private readonly resizes = new ResizeObserver(() => this.resize());
  private readonly world = new THREE.Sphere(new THREE.Vector3(), 1);
  private home: Box | null = null;
  private sized = false;
  private labelled = true;
  private request = 0;

  constructor(private readonly dimensions: 2 | 3) {
    this.stage = {
      flat: dimensions === 2,
      cut: new THREE.Plane(new THREE.Vector3(0, -1, 0), noCut),
      size: { value: new THREE.Vector2(1, 1) },
      pixelRatio: { value: 1 },
      changed: (layer) => this.redraw(layer.style.level),
    };
    this.renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
    this.renderer.localClippingEnabled = true;
    this.rig = new Rig(this.stage.flat, this.renderer.domElement, () => this.redraw());
    if (dimensions === 3) this.addLights();

    this.element.className = 'viewport';
    this.element.tabIndex = 0;
    this.element.role = 'application';
    this.element.ariaLabel =
      'The level. Arrows move the camera, plus and minus zoom, F frames all, and Enter clicks the middle.';
    this.element.append(this.renderer.domElement, this.overlay);
    this.resizes.observe(this.element);
    this.listenToPointer();
    this.element.addEventListener('keydown', (event) => {
      if (this.press(event)) event.preventDefault();
    });
  }

  /** A new layer, over the earlier ones. */
  layer(style: Style = {}) {
    const layer = new Layer(this.stage, { order: this.layers.length, ...style });
    this.layers.push(layer);
    this.scene.add(layer.group);
    return layer;
  }

  /** Says where everything is. The first time, or with `frame`, the camera goes there too. */
  setHome(box: Box, frame = this.home === null) {
    this.home = box;
    new THREE.Box3(new THREE.Vector3(...box.min), new THREE.Vector3(...box.max)).getBoundingSphere(this.world);
    const { center, radius } = this.world;
    this.sun.target.position.copy(center);
    this.sun.position.copy(center).addScaledVector(sunDirection, radius);
    const shadow = this.sun.shadow;
    Object.assign(shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0,
      far: 2 * radius,
    });
    shadow.camera.updateProjectionMatrix();
    if (frame) this.rig.frame(box, false);
    this.redraw(true);
  }

  frameAll(direction?: keyof typeof directions) {
    if (this.home) this.rig.frame(this.home, true, direction && directions[direction]);
  }

  flyTo(box: Box) {
    this.rig.frame(box, true);
  }

  /** Hides all that is higher. */
  setCut(height: number | null) {
    this.stage.cut.constant = height ?? noCut;
    for (const layer of this.layers) layer.showInsides(height !== null);
    this.redraw(true);
  }

  showLabels(shown: boolean) {
    this.labelled = shown;
    this.redraw();
  }

  /** The nearest triangle of these layers that shows at a place on the screen. */
  pick(at: ScreenPoint, layers: readonly Layer[]): Hit | null {
    const caster = this.rayAt(at);
    let nearest: (Hit & { distance: number }) | null = null;
    for (const layer of layers) {
      if (!layer.surface || !layer.group.visible) continue;
      layer.group.updateMatrixWorld();
      const hit = caster.intersectObject(layer.surface).find(({ point }) => point.y <= this.stage.cut.constant);
      if (!hit || (nearest && nearest.distance <= hit.distance)) continue;
      nearest = { layer, point: hit.point.toArray(), triangle: hit.faceIndex ?? 0, distance: hit.distance };
    }
    return nearest;
  }

  /** In 2D, the point under a place on the screen. In 3D, where its ray meets the level plane at `height`, if it does. */
  toWorld(at: ScreenPoint, height = 0): Point | null {
    const { ray } = this.rayAt(at);
    if (this.dimensions === 2) return [ray.origin.x, ray.origin.y, 0];
    const plane = new THREE.Plane(new THREE.Vector3(0, 1, 0), -height);
    return ray.intersectPlane(plane, new THREE.Vector3())?.toArray() ?? null;
  }

  /** Null if it is out of view, or is cut away. */
  toScreen(point: Point): ScreenPoint | null {
    const { x, y, z } = new THREE.Vector3(...point).project(this.rig.camera);
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1 || point[1] > this.stage.cut.constant) return null;
    const size = this.stage.size.value;
    return { x: ((1 + x) / 2) * size.x, y: ((1 - y) / 2) * size.y };
  }

  /** Whether a point is drawn within so many pixels of a place on the screen. */
  isNear(point: Point, at: ScreenPoint, pixels = 12) {
    const drawn = this.toScreen(point);
    return drawn !== null && Math.hypot(drawn.x - at.x, drawn.y - at.y) <= pixels;
  }

  dispose() {
    cancelAnimationFrame(this.request);
    this.request = -1; // Nothing is drawn again.
    this.resizes.disconnect();
    this.rig.dispose();
    for (const layer of this.layers) layer.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private addLights() {
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(2048);
    this.sun.shadow.intensity = 0.7;
    const fill = new THREE.DirectionalLight(0xdce6ff, 0.16 * Math.PI);
    fill.position.set(1, 0, -0.3);
    this.scene.add(new THREE.HemisphereLight(0xf4f7ff, 0x8a90a0, 0.64 * Math.PI), this.sun, this.sun.target, fill);
  }

  private rayAt({ x, y }: ScreenPoint) {
    const size = this.stage.size.value;
    const caster = new THREE.Raycaster();
    this.rig.prepare(this.world);
    caster.setFromCamera(new THREE.Vector2((2 * x) / size.x - 1, 1 - (2 * y) / size.y), this.rig.camera);
    return caster;
  }

  private press(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (this.tool.keyDown?.(event) || this.rig.press(event)) return true;
    const size = this.stage.size.value;
    if (event.key === 'Enter') this.tool.click?.({ x: size.x / 2, y: size.y / 2 }, event.shiftKey);
    else if (event.key === 'Home' || event.key.toLowerCase() === 'f') this.frameAll();
    else return false;
    return true;
  }

  private listenToPointer() {
    const { element } = this;
    let pressed: ScreenPoint | null = null;
    let held: ReturnType<NonNullable<Tool['grab']>> = null;
    const place = (event: PointerEvent) => {
      const { left, top } = element.getBoundingClientRect();
      return { x: event.clientX - left, y: event.clientY - top };
    };
    const press = (event: PointerEvent) => {
      if (event.button !== 0) return;
      pressed = place(event);
      held = this.tool.grab?.(pressed) ?? null;
      if (!held) return;
      event.stopPropagation(); // The camera's controls must not hear of it.
      element.setPointerCapture(event.pointerId);
    };
    const release = (event: PointerEvent) => {
      if (pressed && event.type === 'pointerup') this.tool.click?.(pressed, event.shiftKey);
      else held?.drop?.();
      pressed = held = null;
    };
    element.addEventListener('pointerdown', press, { capture: true });
    element.addEventListener('pointerup', release);
    element.addEventListener('pointercancel', release);
    element.addEventListener('pointermove', (event) => {
      const at = place(event);
      if (pressed && Math.hypot(at.x - pressed.x, at.y - pressed.y) > clickSlack) pressed = null;
      if (!pressed) held?.move(at);
      if (event.buttons === 0) element.classList.toggle('can-grab', Boolean(this.tool.grab?.(at)));
    });
  }

  private resize() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0 || height === 0) return;
    const ratio = Math.min(devicePixelRatio, 2);
    this.stage.size.value.set(width, height);
    this.stage.pixelRatio.value = ratio;
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.overlay.width = width * ratio;
    this.overlay.height = height * ratio;
    this.rig.resize(width / height);
    if (!this.sized && this.home) this.rig.frame(this.home, false);
    this.sized = true;
    this.draw(); // At once, since resizing has wiped the canvas.
  }

  private redraw(shadows = false) {
    if (shadows) this.renderer.shadowMap.needsUpdate = true;
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      if (this.sized) this.draw();
    });
  }

  private draw() {
    this.rig.prepare(this.world);
    this.renderer.render(this.scene, this.rig.camera);
    const context = this.overlay.getContext('2d');
    if (!context) return;
    const ratio = this.stage.pixelRatio.value;
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, this.stage.size.value.x, this.stage.size.value.y);
    const shown = this.layers.filter((layer) => layer.group.visible && (this.labelled || layer.style.onTop));
    const labels = shown.toReversed().flatMap((layer) => layer.shapes?.labels ?? []);
    drawLabels(context, labels, (point) => this.toScreen(point));
  }
}
