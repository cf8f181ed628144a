// Click anywhere: the path there is drawn, and a crowd walks it. Drag to look round.

import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Level, load, Navmesh, Pathfinder, World } from 'wend-navigation';
import { DebugView, meshesOf } from 'wend-navigation/three';
import { makeYard } from './yard.js';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const status = document.querySelector('output') as HTMLOutputElement;
const yard = makeYard();

await load();
const level = new Level();
for (const mesh of meshesOf(yard)) level.addMesh(mesh);
const navmesh = Navmesh.bake(level, { cellSize: 0.1 });
const world = new World();
world.addNavmesh(navmesh);
navmesh.dispose();
level.dispose();

const pathfinder = new Pathfinder(world);
const leader = world.addAgent({ x: -8, y: 0, z: 3 }, { crowd: true });
const agents = [leader];
for (let i = 0; i < 6; ++i) agents.push(world.addAgent({ x: -9 + (i % 3), y: 0, z: i < 3 ? 4 : 5 }, { crowd: true }));
const positions = new Float32Array(agents.length * 3);
let report = 'Click where the crowd should go.';
let arrived = 0;

const capsule = new THREE.CapsuleGeometry(0.3, 1.2).translate(0, 0.9, 0);
const bodies = agents.map(() => new THREE.Mesh(capsule, new THREE.MeshLambertMaterial({ color: 0xff8a3d })));
const route = new THREE.Line(new THREE.BufferGeometry(), new THREE.LineBasicMaterial({ color: 0xff2060 }));
route.position.y = 0.1;
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(-3, 8, 5);
const scene = new THREE.Scene().add(yard, new DebugView(world.draw('map')), route, ...bodies, sun);
scene.add(new THREE.AmbientLight(0xffffff, 0.6));

const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
const camera = new THREE.PerspectiveCamera(45);
camera.position.set(0, 21, 19);
new OrbitControls(camera, canvas);

function fit(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', fit);
fit();

function goTo(goal: THREE.Vector3): void {
  const path = pathfinder.find(world.getAgents(leader).position, goal, { followFloor: true });
  route.geometry.dispose();
  route.geometry = new THREE.BufferGeometry().setFromPoints(path.points.map((at) => new THREE.Vector3().copy(at)));
  report = `Path: ${path.status}, ${path.length.toFixed(1)} m.`;
  arrived = 0;
  world.goTo(agents, goal);
}

const pressed = new THREE.Vector2();
canvas.addEventListener('pointerdown', ({ x, y }) => pressed.set(x, y));
canvas.addEventListener('pointerup', ({ x, y }) => {
  if (Math.hypot(x - pressed.x, y - pressed.y) > 4) return; // It was a drag.
  const ray = new THREE.Raycaster();
  ray.setFromCamera(new THREE.Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight), camera);
  const hit = ray.intersectObject(yard).at(0);
  if (hit) goTo(hit.point);
});

const tick = 1 / 60;
let simulated = 0;
renderer.setAnimationLoop((milliseconds) => {
  const now = milliseconds / 1000;
  for (simulated = Math.max(simulated, now - 1); simulated < now; simulated += tick) {
    arrived += world.step(tick).filter((event) => event.kind === 'arrived').length;
  }
  world.readAgents(agents, { position: positions });
  bodies.forEach((body, i) => body.position.fromArray(positions, i * 3));
  status.value = arrived > 0 ? `${report} ${arrived} of ${agents.length} have arrived.` : report;
  renderer.render(scene, camera);
});
