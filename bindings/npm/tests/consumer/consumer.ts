// Only type-checked, against the installed package. Each expected error is a mistake that the types must catch.

import * as wend from 'wend-navigation';

await wend.load({ wasm: new Uint8Array() });
using level = new wend.Level();
using navmesh = wend.Navmesh.bake(level, { preset: 'multi-level', progress: (done) => void done.toFixed() });
using world = new wend.World();
using pathfinder = new wend.Pathfinder(world);
const at = { x: 0, y: 0, z: 0 };
const agent: wend.AgentId = world.addAgent(at, { costs: { water: 4 }, crowd: true });

export const one: wend.Path = pathfinder.find(at, at);
export const flat: wend.Path[] = pathfinder.find(new Float32Array(6), at);
export const fanned: wend.Path[] = pathfinder.find(at, [at, at]);
export const states: wend.AgentState[] = world.getAgents([agent]);
export const file = new Blob([navmesh.save()]);
export const isStale = (error: unknown) => error instanceof wend.WendError && error.code === 'stale-id';

// @ts-expect-error There may be no floor.
export const floor: wend.Place = world.locate(at);
// @ts-expect-error An agent is not a link.
world.removeLink(agent);
// @ts-expect-error A 3D navmesh does not go in a 2D world.
new wend.World2().addNavmesh(navmesh);
// @ts-expect-error The option is misspelt.
wend.Navmesh.bake(level, { agentRadios: 1 });
// @ts-expect-error There is no such role.
level.addRule('*', 'floor');
// @ts-expect-error A point in 3D has z.
world.goTo(agent, { x: 0, y: 0 });
// @ts-expect-error It is private.
export type Hidden = wend.Shapes;
