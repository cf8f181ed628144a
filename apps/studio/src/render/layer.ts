import * as THREE from 'three';
import { lineMaterial, type Pass, type Style, triangleMaterial, type Uniforms } from './materials';
import type { Shapes } from './shapes';

/** Finding creases takes too long in a larger level. */
const mostCreasedTriangles = 40_000;
const creaseDegrees = 35;
const creaseColor = [16, 19, 26, 80];

/** What a layer needs of its viewport. */
export interface Stage {
  flat: boolean;
  cut: THREE.Plane;
  size: Uniforms['size'];
  pixelRatio: Uniforms['pixelRatio'];
  changed(layer: Layer): void;
}

function triangleGeometry(shapes: Shapes) {
  return new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(new Float32Array(shapes.corners), 3))
    .setAttribute('color', new THREE.BufferAttribute(new Uint8Array(shapes.corner_colors), 4, true));
}

type Lines = Pick<Shapes, 'line_ends' | 'line_colors' | 'line_widths'>;

function creasesOf(triangles: THREE.BufferGeometry): Lines {
  const ends = Float32Array.from(new THREE.EdgesGeometry(triangles, creaseDegrees).getAttribute('position').array);
  const count = ends.length / 6;
  return {
    line_ends: ends.buffer,
    line_colors: new Uint8Array(4 * count).map((_, index) => creaseColor[index % 4] ?? 0).buffer,
    line_widths: new Float32Array(count).fill(1).buffer,
  };
}

function lineGeometry(shapes: Lines) {
  const ends = new THREE.InstancedInterleavedBuffer(new Float32Array(shapes.line_ends), 6);
  const geometry = new THREE.InstancedBufferGeometry()
    .setIndex([0, 1, 2, 2, 1, 3])
    .setAttribute('position', new THREE.Float32BufferAttribute([-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0], 3))
    .setAttribute('lineFrom', new THREE.InterleavedBufferAttribute(ends, 3, 0))
    .setAttribute('lineTo', new THREE.InterleavedBufferAttribute(ends, 3, 3))
    .setAttribute('lineColor', new THREE.InstancedBufferAttribute(new Uint8Array(shapes.line_colors), 4, true))
    .setAttribute('lineWidth', new THREE.InstancedBufferAttribute(new Float32Array(shapes.line_widths), 1));
  geometry.instanceCount = ends.count;
  return geometry;
}

function hasSheer(shapes: Shapes) {
  const channels = new Uint8Array(shapes.corner_colors);
  for (let alpha = 3; alpha < channels.length; alpha += 12) if (channels[alpha] !== 255) return true;
  return false;
}

/** One set of debug shapes in a viewport. */
export class Layer {
  readonly group = new THREE.Group();
  shapes: Shapes | null = null;
  /** For picking. */
  surface: THREE.Mesh | null = null;
  private readonly uniforms: Uniforms;
  private readonly materials = new Map<string, THREE.Material>();
  private geometries: THREE.BufferGeometry[] = [];
  private seenThrough = false;
  private insides: THREE.Mesh | null = null;
  private cutOpen = false;

  constructor(
    private readonly stage: Stage,
    readonly style: Style,
  ) {
    this.uniforms = { lift: { value: 0 }, size: stage.size, pixelRatio: stage.pixelRatio };
  }

  set(shapes: Shapes | null | undefined) {
    for (const geometry of this.geometries.splice(0)) geometry.dispose();
    this.group.clear();
    this.surface = this.insides = null;
    this.shapes = shapes ?? null;
    if (shapes) {
      this.group.position.set(...shapes.origin);
      if (shapes.corners.byteLength > 0) this.addTriangles(shapes);
      if (shapes.line_widths.byteLength > 0) this.addLines(shapes);
    }
    this.stage.changed(this);
  }

  show(visible: boolean) {
    this.group.visible = visible;
    this.stage.changed(this);
  }

  /** Lets it show where it lies up to this many metres under a floor. */
  lift(metres: number) {
    this.uniforms.lift.value = metres;
    this.stage.changed(this);
  }

  /** Shows its triangles faintly through what hides them. */
  seeThrough(on: boolean) {
    if (on === this.seenThrough) return;
    this.seenThrough = on;
    this.set(this.shapes);
  }

  /** Draws the backs of a level's walls, which a cut lays open. */
  showInsides(shown: boolean) {
    this.cutOpen = shown;
    if (this.insides) this.insides.visible = shown;
  }

  dispose() {
    for (const owned of [...this.geometries, ...this.materials.values()]) owned.dispose();
  }

  private material(name: string, make: () => THREE.Material) {
    const material = this.materials.get(name) ?? make();
    this.materials.set(name, material);
    return material;
  }

  private add(object: THREE.Mesh, rank: number) {
    if (!this.geometries.includes(object.geometry)) this.geometries.push(object.geometry);
    object.frustumCulled = false;
    object.renderOrder = 10 * (this.style.order ?? 0) + rank;
    this.group.add(object);
    return object;
  }

  private addTriangles(shapes: Shapes) {
    const { flat, cut } = this.stage;
    const geometry = triangleGeometry(shapes);
    const addPass = (pass: Pass, rank: number) => {
      const make = () => triangleMaterial(flat ? { unlit: true } : this.style, pass, this.uniforms, cut);
      const mesh = this.add(new THREE.Mesh(geometry, this.material(pass, make)), rank);
      mesh.receiveShadow = pass === 'solid';
      return mesh;
    };
    if (flat || this.style.onTop) {
      this.surface = addPass('all', 0);
      return;
    }
    // What is hidden goes first, so that the layer does not hide itself.
    if (this.seenThrough) addPass('hidden', 0);
    this.surface = addPass('solid', 1);
    if (hasSheer(shapes)) addPass('sheer', 2);
    if (!this.style.level) return;

    this.surface.castShadow = true;
    this.insides = addPass('inside', 2);
    this.insides.visible = this.cutOpen;
    if (geometry.getAttribute('position').count <= 3 * mostCreasedTriangles) this.addLines(creasesOf(geometry));
  }

  private addLines(shapes: Lines) {
    const { flat, cut } = this.stage;
    const geometry = lineGeometry(shapes);
    const style = flat ? { onTop: true } : this.style;
    for (const casing of this.style.onTop ? [true, false] : [false]) {
      const material = this.material(casing ? 'casings' : 'lines', () =>
        lineMaterial(style, this.uniforms, cut, casing),
      );
      this.add(new THREE.Mesh(geometry, material), casing ? 3 : 4);
    }
  }
}
