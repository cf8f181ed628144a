// To and from three.js. This entry alone imports it.

import * as THREE from 'three';
import type { MeshData } from './level.js';
import type { DebugShapes } from './shapes.js';

function isMesh(object: THREE.Object3D): object is THREE.Mesh {
  return 'isMesh' in object;
}

function dataOf(mesh: THREE.Mesh): MeshData {
  const { index, drawRange, attributes } = mesh.geometry;
  const vertexCount = attributes.position?.count ?? 0;
  // This undoes interleaving and quantising, and applies morphs and bones.
  const positions = new Float32Array(vertexCount * 3);
  const vertex = new THREE.Vector3();
  for (let i = 0; i < vertexCount; ++i) mesh.getVertexPosition(i, vertex).toArray(positions, i * 3);
  const drawn = Math.min((index?.count ?? vertexCount) - drawRange.start, drawRange.count);
  const indices = Uint32Array.from({ length: drawn - (drawn % 3) }, (_, i) => {
    return index ? index.getX(drawRange.start + i) : drawRange.start + i;
  });
  const sides = [mesh.material].flat().map((material) => material.side);
  const clockwise = sides.every((side) => side === THREE.BackSide);
  const doubleSided = !clockwise && sides.some((side) => side !== THREE.FrontSide);
  return { name: mesh.name, positions, indices, clockwise, doubleSided };
}

/**
 * Each visible mesh under `root`, and each instance of one, as it now stands in the world, for `Level.addMesh`. Filter
 * the result, or set a `role` in it, by `name`.
 */
export function meshesOf(root: THREE.Object3D): MeshData[] {
  const meshes: MeshData[] = [];
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);
  root.traverseVisible((object) => {
    if (!isMesh(object) || object.parent instanceof DebugView) return;
    if ('isBatchedMesh' in object) throw new TypeError(`'${object.name}' is a BatchedMesh; give its parts instead`);
    const data = dataOf(object);
    if (!('isInstancedMesh' in object)) {
      meshes.push({ ...data, matrix: object.matrixWorld.toArray() });
      return;
    }
    const instances = object as THREE.InstancedMesh;
    const matrix = new THREE.Matrix4();
    for (let i = 0; i < instances.count; ++i) {
      instances.getMatrixAt(i, matrix);
      meshes.push({ ...data, matrix: matrix.premultiply(instances.matrixWorld).toArray() });
    }
  });
  return meshes;
}

function geometryOf({ positions, colors }: DebugShapes['triangles']): THREE.BufferGeometry {
  const linear = Float32Array.from(colors, (byte) => byte / 255);
  const color = new THREE.Color();
  for (let i = 0; i < linear.length; i += 4) color.fromArray(linear, i).convertSRGBToLinear().toArray(linear, i);
  return new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('color', new THREE.BufferAttribute(linear, 4));
}

const overlay = { vertexColors: true, transparent: true, depthWrite: false, toneMapped: false };

/** Shows what `draw` gives, but for labels. Lines are one pixel wide. */
export class DebugView extends THREE.Group {
  readonly triangles = new THREE.Mesh(
    new THREE.BufferGeometry(),
    new THREE.MeshBasicMaterial({ ...overlay, side: THREE.DoubleSide, polygonOffset: true, polygonOffsetFactor: -1 }),
  );
  readonly lines = new THREE.LineSegments(new THREE.BufferGeometry(), new THREE.LineBasicMaterial(overlay));

  constructor(shapes?: DebugShapes) {
    super();
    this.lines.renderOrder = 1;
    this.add(this.triangles, this.lines);
    if (shapes) this.update(shapes);
  }

  update(shapes: DebugShapes): void {
    for (const part of ['triangles', 'lines'] as const) {
      this[part].geometry.dispose();
      this[part].geometry = geometryOf(shapes[part]);
    }
  }

  override dispose(): void {
    for (const { geometry, material } of [this.triangles, this.lines]) {
      geometry.dispose();
      material.dispose();
    }
  }
}
