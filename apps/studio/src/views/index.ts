import { navmeshView } from './navmesh/view';

export const views = [navmeshView] as const;
