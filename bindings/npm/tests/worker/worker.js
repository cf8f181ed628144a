import { Level, load, Navmesh } from 'wend-navigation';

await load();
const level = new Level();
level.addBytes('keep.glb', await (await fetch('/keep.glb')).arrayBuffer());
postMessage(Navmesh.bake(level).save().join());
