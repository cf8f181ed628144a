import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as THREE from 'three';
import { load } from 'wend-navigation';
import { DebugView, meshesOf } from 'wend-navigation/three';
import { bake, floor, near, v, worldOf } from './support.js';

await load();
const plane = () => new THREE.PlaneGeometry(4, 4).rotateX(-Math.PI / 2);

test('meshes are baked where they stand, however they are stored', () => {
  const at = (x, mesh) => mesh.translateX(x);
  const instances = new THREE.InstancedMesh(plane(), undefined, 2);
  instances.setMatrixAt(1, new THREE.Matrix4().makeTranslation(10, 1, 0));
  const mirrored = new THREE.Mesh(plane().toNonIndexed());
  mirrored.scale.x = -1;
  const quantised = new THREE.Mesh(plane());
  const corners = Int16Array.from(quantised.geometry.attributes.position.array, (n) => (n / 2) * 32767);
  quantised.geometry.setAttribute('position', new THREE.BufferAttribute(corners, 3, true));
  const inverted = new THREE.Mesh(plane().rotateX(Math.PI), new THREE.MeshBasicMaterial({ side: THREE.BackSide }));
  const hidden = Object.assign(new THREE.Mesh(plane()), { visible: false });
  const undrawn = new THREE.Mesh(plane());
  undrawn.geometry.setDrawRange(0, 0);
  const root = new THREE.Group().add(instances, at(20, mirrored), at(30, quantised), at(40, inverted));
  root.add(at(50, hidden), at(60, undrawn));
  new THREE.Group().translateY(5).add(root);

  const world = worldOf(bake(...meshesOf(root)));
  const places = world.locate([0, 10, 20, 30, 31.5, 40, 50, 60].map((x) => v(x, 20, 0)));
  const heights = places.map((place) => place && Math.round(place.position.y));
  assert.deepEqual(heights, [5, 6, 5, 5, null, 5, null, null]);
});

test('a debug view has the shapes in their colours, and is never baked', () => {
  const shapes = worldOf(bake(floor())).draw();
  const view = new DebugView(shapes);
  near(new THREE.Box3().setFromObject(view).getCenter(new THREE.Vector3()), v(5, 0, 5), 0.1);
  const color = new THREE.Color().fromBufferAttribute(view.triangles.geometry.attributes.color, 0);
  assert.equal(color.getHex(), Buffer.from(shapes.triangles.colors).readUIntBE(0, 3));
  assert.deepEqual(meshesOf(new THREE.Scene().add(view)), []);
  view.dispose();
});
