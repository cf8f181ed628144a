// `./dev npm` runs these tests in a folder outside the checkout, where the packed tarball is installed.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Level, Navmesh, WendError, World } from 'wend-navigation';

const checkout = process.env.WEND_CHECKOUT;
assert(checkout, 'run these tests through ./dev npm');

export const inCheckout = (...parts) => join(checkout, ...parts);
export const sample = (name) => inCheckout('samples', name);

/** The native command is the judge of results. */
export const native = (...words) =>
  execFileSync(process.env.WEND ?? inCheckout('build', 'wend'), words, { stdio: 'pipe' });

export function nativeBake(level, ...flags) {
  const output = `native-${process.pid}.wend`;
  native('bake', level, '-o', output, ...flags);
  return new Uint8Array(readFileSync(output));
}

export const v = (x, y, z) => (z === undefined ? { x, y } : { x, y, z });
export const box = (...n) => ({ min: v(...n.slice(0, 3)), max: v(...n.slice(3)) });
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));

export function near(actual, expected, tolerance = 1e-6) {
  const error = typeof expected === 'number' ? Math.abs(actual - expected) : distance(actual, expected);
  assert(error <= tolerance, `${JSON.stringify(actual)} is not within ${tolerance} of ${JSON.stringify(expected)}`);
}

export function fails(code, message, work) {
  assert.throws(work, (error) => {
    assert(error instanceof WendError, error);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
}

/** A square at y = 0, from the origin to `side`. */
export const floor = (side = 10) => ({
  positions: [0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0],
  indices: [0, 1, 2, 0, 2, 3],
});

export function levelOf(...meshes) {
  const level = new Level();
  for (const mesh of meshes) level.addMesh(mesh);
  return level;
}

export const bake = (...meshes) => Navmesh.bake(levelOf(...meshes), { cellSize: 0.1 });

export function worldOf(navmesh) {
  const world = new World();
  world.addNavmesh(navmesh);
  return world;
}

/** Steps at 60 Hz, and gives the events. */
export const run = (world, seconds) => Array.from({ length: seconds * 60 }, () => world.step(1 / 60) ?? []).flat();
