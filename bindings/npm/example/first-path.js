// Bakes the level that it is given, and prints a path across it.
import { readFile } from 'node:fs/promises';
import { Level, load, Navmesh, Pathfinder, World } from 'wend-navigation';

await load();
const level = new Level();
level.addBytes(process.argv[2], await readFile(process.argv[2]));
const navmesh = Navmesh.bake(level, { agentRadius: 0.3 });
const world = new World();
world.addNavmesh(navmesh);

const pathfinder = new Pathfinder(world);
const path = pathfinder.find({ x: -7, y: 0, z: 13 }, { x: 4, y: 3, z: -8 }); // In samples/keep.glb.
console.log(`${path.status} path of ${path.length.toFixed(1)} m`, path.points);

for (const each of [pathfinder, world, navmesh, level]) each.dispose();
