import { checkKeys } from './errors.js';
import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import { Handle, own } from './handle.js';
import { withSideFiles } from './side-files.js';
import { type Bytes, bytesOf, numbersOf, type Points2 } from './values.js';

export interface SideFiles {
  /** What the level refers to, such as buffers and tilesets, by paths that start where the level's own does. */
  files?: Readonly<Record<string, Bytes>> | undefined;
}

/** Plain data, which can be posted to a worker. */
export interface MeshData extends t.MeshOptions {
  /** x, y and z for each vertex. */
  positions: ArrayLike<number>;
  /** Three vertices for each triangle. Default: the vertices in their order. */
  indices?: ArrayLike<number> | undefined;
  name?: string | undefined;
  /** A tag volume's. Default: its name. */
  tag?: string | undefined;
}

/** Plain geometry, to be baked: right-handed, Y up, in metres. */
export class Level extends Handle {
  constructor() {
    super();
    own(this, 'level', c.levelCreate());
  }

  /**
   * Gives a role to the objects whose names match, in files added later. `*` is any run of characters and `?` any one.
   * `tag` is a tag volume's. Default: the object's name.
   */
  addRule(pattern: string, role: t.Role, tag?: string): void {
    c.levelAddRule(this, pattern, role, tag);
  }

  /** Reads OBJ, glTF or GLB. Nothing is fetched: `path` only tells the format, and where any side files are. */
  addBytes(path: string, bytes: Bytes, options: t.ImportOptions & SideFiles = {}): void {
    const { files = {}, ...rest } = options;
    withSideFiles(files, () => c.levelAddBytes(this, path, bytesOf(bytes, 'bytes'), rest));
  }

  addMesh(mesh: MeshData): void {
    const { positions, indices, name, tag, ...options } = mesh;
    const vertices = numbersOf(positions, 'positions').length / 3;
    const order = indices ?? Uint32Array.from({ length: vertices }, (_, i) => i);
    c.levelAddMesh(this, positions, numbersOf(order, 'indices'), name, tag, options);
  }
}

export interface ImportOptions2 {
  /** A pattern for the levels or maps to read. Default: the first world. */
  part?: string | undefined;
}

/** 2D colliders, to be baked: Y up, in your own units. */
export class Level2 extends Handle {
  /** The side of its tiles, 0.001 to 1e6, sets the scale of the defaults. A file brings its own. */
  constructor(tileSize = 1) {
    super();
    own(this, 'level2', c.level2Create(tileSize));
  }

  /** Gives a role to the layers, classes, objects, properties and IntGrid values that match, in a file added later. */
  addRule(pattern: string, role: t.Role2, tag?: string): void {
    c.level2AddRule(this, pattern, role, tag);
  }

  /** Reads Tiled, LDtk or Wend's own JSON into an empty level. Where the file is Y down, each y is negated. */
  addBytes(path: string, bytes: Bytes, options: ImportOptions2 & SideFiles = {}): void {
    checkKeys(options, ['part', 'files'], 'options');
    withSideFiles(options.files ?? {}, () => c.level2AddBytes(this, path, bytesOf(bytes, 'bytes'), options.part));
  }

  /** `radius` is for a circle or a capsule. */
  addShape(shape: t.Shape2, points: Points2, radius = 0): void {
    c.level2AddShape(this, shape, points, radius);
  }

  /** `tiles` holds `Tile` values in rows of `width`, the lowest row first. `origin` is its lower left corner. */
  addTiles(tiles: ArrayLike<number>, width: number, origin: t.Vec2 = { x: 0, y: 0 }): void {
    c.level2AddTiles(this, numbersOf(tiles, 'tiles'), width, origin);
  }
}
