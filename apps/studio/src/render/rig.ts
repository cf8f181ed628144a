import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Box, Point } from './shapes';

const fieldOfView = 35;
/** There is more at the top and the bottom, where controls lie over the view. */
const margin = { x: 1.08, y: 1.22, flatY: 1.36 };
const flightMilliseconds = 450;
const keyTurn = Math.PI / 24;
const keyZoom = 1.25;
const keyPanShare = 0.08;

export const directions = {
  corner: new THREE.Vector3(0.45, 0.95, 0.85).normalize(),
  top: new THREE.Vector3(0, 1, 0.001).normalize(),
  front: new THREE.Vector3(0, 0, 1),
};

interface Pose {
  target: THREE.Vector3;
  eye: THREE.Vector3;
  zoom: number;
}

const arrows: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const zooms: Record<string, number | undefined> = { '+': keyZoom, '=': keyZoom, '-': 1 / keyZoom, _: 1 / keyZoom };

/** The camera, which orbits in 3D and pans over the XY plane in 2D. */
export class Rig {
  readonly camera: THREE.PerspectiveCamera | THREE.OrthographicCamera;
  private readonly controls: OrbitControls;
  private aspect = 1;
  private flight = 0;

  constructor(
    private readonly flat: boolean,
    canvas: HTMLCanvasElement,
    private readonly changed: () => void,
  ) {
    this.camera = flat
      ? new THREE.OrthographicCamera(-1, 1, 1, -1, -1e4, 1e4)
      : new THREE.PerspectiveCamera(fieldOfView);
    this.camera.position.copy(flat ? directions.front : directions.corner).multiplyScalar(20);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.zoomToCursor = true;
    this.controls.enableRotate = !flat;
    this.controls.screenSpacePanning = flat;
    this.controls.minDistance = 0.05;
    this.controls.mouseButtons = {
      LEFT: flat ? THREE.MOUSE.PAN : THREE.MOUSE.ROTATE,
      MIDDLE: THREE.MOUSE.PAN,
      RIGHT: THREE.MOUSE.PAN,
    };
    if (flat) this.controls.touches.ONE = THREE.TOUCH.PAN;
    this.controls.addEventListener('change', changed);
    this.controls.addEventListener('start', () => cancelAnimationFrame(this.flight));
  }

  resize(aspect: number) {
    this.aspect = aspect;
    if (this.camera instanceof THREE.PerspectiveCamera) this.camera.aspect = aspect;
    else Object.assign(this.camera, { left: -aspect, right: aspect });
  }

  /** Spends the depth buffer where the camera looks. */
  prepare(world: THREE.Sphere) {
    if (!this.flat) {
      const distance = this.controls.getDistance();
      this.camera.far = Math.max(this.camera.position.distanceTo(world.center) + 2 * world.radius, 20 * distance);
      this.camera.near = Math.max(distance / 50, this.camera.far / 1e5);
    }
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }

  /** Fills the view with a box, seen from `direction` or else as now. */
  frame(box: Box, fly: boolean, direction?: THREE.Vector3) {
    const bounds = new THREE.Box3(new THREE.Vector3(...box.min), new THREE.Vector3(...box.max));
    const target = bounds.getCenter(new THREE.Vector3());
    const half = bounds
      .getSize(new THREE.Vector3())
      .multiplyScalar(0.5)
      .max(new THREE.Vector3(1e-3, 1e-3, 1e-3));
    if (this.flat) {
      const zoom = 1 / Math.max(margin.flatY * half.y, (margin.x * half.x) / this.aspect);
      this.go({ target, eye: target.clone().add(directions.front), zoom }, fly);
      return;
    }
    const back = direction ?? this.camera.position.clone().sub(this.controls.target).normalize();
    const right = new THREE.Vector3(0, 1, 0).cross(back).normalize();
    const up = back.clone().cross(right);
    const corners = Array.from({ length: 8 }, (_, bits) =>
      half.clone().multiply(new THREE.Vector3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1)),
    );
    // On each axis of the screen, two sides of the view close in on the corners, and the eye is where they meet.
    const fit = (axis: THREE.Vector3, slope: number) => {
      const reach = (sign: number) => Math.max(...corners.map((one) => sign * one.dot(axis) + slope * one.dot(back)));
      target.addScaledVector(axis, (reach(1) - reach(-1)) / 2);
      return (reach(1) + reach(-1)) / (2 * slope);
    };
    const slope = Math.tan(THREE.MathUtils.degToRad(fieldOfView / 2));
    const distance = Math.max(fit(right, (slope * this.aspect) / margin.x), fit(up, slope / margin.y));
    this.go({ target, eye: target.clone().addScaledVector(back, distance), zoom: 1 }, fly);
  }

  /** Moves a share of the way toward looking at a point, from at most `farthest` away. */
  follow(point: Point, share: number, farthest = Infinity) {
    const offset = this.camera.position.clone().sub(this.controls.target);
    offset.setLength(THREE.MathUtils.lerp(offset.length(), Math.min(offset.length(), farthest), share));
    const target = this.controls.target.clone().lerp(new THREE.Vector3(...point), share);
    this.go({ target, eye: offset.add(target), zoom: this.camera.zoom }, false);
  }

  /** (x, z), of length 1: up the screen, along the ground. */
  ahead(): [number, number] {
    const angle = this.controls.getAzimuthalAngle();
    return [-Math.sin(angle), -Math.cos(angle)];
  }

  /** Arrows orbit, or pan with Shift or in 2D; plus and minus zoom. Returns whether the key was one of those. */
  press(event: KeyboardEvent) {
    const pose = this.pose();
    const offset = pose.eye.clone().sub(pose.target);
    const arrow = arrows[event.key];
    const zoom = zooms[event.key];
    if (zoom !== undefined) {
      if (this.flat) pose.zoom *= zoom;
      else offset.divideScalar(zoom);
    } else if (!arrow) {
      return false;
    } else if (this.flat || event.shiftKey) {
      const [x, z] = this.ahead();
      const [right, forward] = arrow;
      const way = this.flat
        ? new THREE.Vector3(right, forward, 0).divideScalar(pose.zoom)
        : new THREE.Vector3(forward * x - right * z, 0, forward * z + right * x).multiplyScalar(offset.length() / 3);
      pose.target.addScaledVector(way, keyPanShare);
    } else {
      const round = new THREE.Spherical().setFromVector3(offset);
      round.theta += arrow[0] * keyTurn;
      round.phi -= arrow[1] * keyTurn;
      offset.setFromSpherical(round.makeSafe());
    }
    this.go({ ...pose, eye: offset.add(pose.target) }, false);
    return true;
  }

  dispose() {
    cancelAnimationFrame(this.flight);
    this.controls.dispose();
  }

  private pose(): Pose {
    return { target: this.controls.target.clone(), eye: this.camera.position.clone(), zoom: this.camera.zoom };
  }

  private go(to: Pose, fly: boolean) {
    cancelAnimationFrame(this.flight);
    const from = this.pose();
    const began = performance.now();
    const gradual = fly && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    const move = () => {
      const share = gradual ? THREE.MathUtils.smootherstep(performance.now() - began, 0, flightMilliseconds) : 1;
      this.controls.target.lerpVectors(from.target, to.target, share);
      this.camera.position.lerpVectors(from.eye, to.eye, share);
      this.camera.zoom = from.zoom * (to.zoom / from.zoom) ** share;
      this.controls.update();
      this.changed();
      if (share < 1) this.flight = requestAnimationFrame(move);
    };
    move();
  }
}
