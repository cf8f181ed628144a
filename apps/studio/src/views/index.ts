import { navmeshView } from './navmesh/view';
import { platformerView } from './platformer/view';
import { steeringView } from './steering/view';

export const views = [navmeshView, platformerView, steeringView] as const;
