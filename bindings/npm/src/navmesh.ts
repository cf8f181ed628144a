import { checkKeys } from './errors.js';
import * as c from './generated/calls.js';
import type * as t from './generated/types.js';
import { Handle, own } from './handle.js';
import type { Level, Level2 } from './level.js';
import { type Bytes, bytesOf } from './values.js';

/** A baked level. It never changes. */
export class Navmesh extends Handle {
  declare private readonly dimensions: 3;

  private constructor() {
    super();
  }

  /** Blocks until it is done. In a page, bake a large level in a worker and post what `save` gives. */
  static bake(level: Level, options: t.BakeOptions = {}): Navmesh {
    const { progress } = options;
    if (typeof progress !== 'function') return own(new Navmesh(), 'navmesh', c.navmeshBake(level, options));
    // An exception cannot pass through the module, which only learns that it must cancel.
    const thrown: unknown[] = [];
    const watched = (done: number): void => {
      try {
        progress(done);
      } catch (error) {
        thrown.push(error);
        throw error;
      }
    };
    try {
      const navmesh = own(new Navmesh(), 'navmesh', c.navmeshBake(level, { ...options, progress: watched }));
      if (thrown.length === 0) return navmesh;
      navmesh.dispose();
    } catch (error) {
      thrown.push(error);
    }
    throw thrown[0];
  }

  /** Reads a `.wend` file, which need not be trusted. `agentSize` picks one of several that it holds. */
  static load(bytes: Bytes, options: { agentSize?: string | undefined } = {}): Navmesh {
    checkKeys(options, ['agentSize'], 'options');
    return own(new Navmesh(), 'navmesh', c.navmeshLoad(bytesOf(bytes, 'bytes'), options.agentSize));
  }

  /** The bytes of a `.wend` file. */
  save(): Uint8Array<ArrayBuffer> {
    return c.navmeshSave(this, c.navmeshSave(this, 0)[1])[0].toBytes();
  }

  getInfo(): t.NavmeshInfo {
    return c.navmeshGetInfo(this);
  }
}

/** A baked 2D level: its ground, moving platforms, links and tagged areas. It never changes. */
export class Navmesh2 extends Handle {
  declare private readonly dimensions: 2;

  private constructor() {
    super();
  }

  static bake(level: Level2, options?: t.BakeOptions2): Navmesh2 {
    return own(new Navmesh2(), 'navmesh2', c.navmesh2Bake(level, options));
  }

  /** Reads a `.wend` file, which need not be trusted. */
  static load(bytes: Bytes): Navmesh2 {
    return own(new Navmesh2(), 'navmesh2', c.navmesh2Load(bytesOf(bytes, 'bytes')));
  }

  /** The bytes of a `.wend` file. */
  save(): Uint8Array<ArrayBuffer> {
    return c.navmesh2Save(this, c.navmesh2Save(this, 0)[1])[0].toBytes();
  }

  getInfo(): t.NavmeshInfo {
    return c.navmesh2GetInfo(this);
  }
}
