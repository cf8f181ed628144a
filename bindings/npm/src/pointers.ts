// Which C handle each object stands for. Kept apart from the objects, so that no user can reach or forge a pointer.

export type Kind =
  | 'level'
  | 'level2'
  | 'navmesh'
  | 'navmesh2'
  | 'world'
  | 'world2'
  | 'pathfinder'
  | 'pathfinder2'
  | 'driver2'
  | 'profile'
  | 'steering';

export interface Owned {
  readonly kind: Kind;
  /** 0 once it is disposed. */
  pointer: number;
  /** The world that knows the names in its options, if that is another object. */
  readonly world?: object | undefined;
}

export const pointers = new WeakMap<object, Owned>();
