// Draws triangles and lines with WebGL 2.
import { positionsOf } from './unpack.js';

/** @typedef {import("./unpack.js").Shapes} Shapes */
/** @typedef {{ array: WebGLVertexArrayObject, buffers: WebGLBuffer[], count: number }} Batch */
/** @typedef {{ triangles: Batch, lines: Batch }} Layer */

// Each triangle or line is one instance. A line is a quad, since WebGL's own are a pixel wide.
const vertexShader = `#version 300 es
layout(location = 0) in vec3 a;
layout(location = 1) in vec3 b;
layout(location = 2) in vec3 c;
layout(location = 3) in vec4 color;
layout(location = 4) in float width;
uniform mat3 turn;
uniform vec3 target, scale;
uniform vec2 pixel;
uniform float nearer, edge, stone, shaded, isLine;
flat out vec4 paint;
out float height;
void main() {
  vec3 point = isLine > 0.0 ? (gl_VertexID < 2 ? a : b) : gl_VertexID == 0 ? a : gl_VertexID == 1 ? b : c;
  vec3 place = ((point - target) * turn + vec3(0, 0, nearer)) * scale;
  paint = edge > 0.0 ? vec4(0.055, 0.063, 0.082, 0.85) : color;
  if (isLine > 0.0) {
    vec2 way = ((b - a) * turn).xy;
    way = (length(way) > 0.0 ? normalize(way) : vec2(1, 0)) * (max(width / 8.0, 1.0) + edge) / 2.0;
    place.xy += ((gl_VertexID < 2 ? -way : way) * 0.5 + (gl_VertexID % 2 == 0 ? 1.0 : -1.0) * vec2(-way.y, way.x)) * pixel;
  } else if (stone > 0.0) {
    float light = 0.36 + 0.5 * dot(normalize(cross(b - a, c - a)), vec3(0.25, 0.83, 0.5));
    paint.rgb = mix(vec3(0.2, 0.22, 0.28), color.rgb, clamp(light, 0.0, 1.0));
  } else if (shaded > 0.0) {
    vec3 normal = cross(b - a, c - a);
    paint.rgb *= 0.6 + 0.46 * abs(dot(normal, vec3(0.25, 0.83, 0.5))) / max(length(normal), 1e-6);
  }
  height = point.y;
  gl_Position = vec4(place, 1);
}`;

const fragmentShader = `#version 300 es
precision highp float;
uniform float cut, opacity, least, most;
flat in vec4 paint;
in float height;
out vec4 result;
void main() {
  if (height > cut || paint.a < least || paint.a > most) discard;
  result = vec4(paint.rgb, 1) * paint.a * opacity;
}`;

/** Metres by which a region's plane may lie under the floor that it stands for. */
const sinkTolerance = 0.2;
const ghostOpacity = 0.22;

export class Painter {
  #gl;
  #program;
  #backdrop;
  #level;
  #scenery;
  #highlights;
  #frame;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./unpack.js").Backdrop} backdrop
   */
  constructor(canvas, backdrop) {
    const gl = canvas.getContext('webgl2', { stencil: true, preserveDrawingBuffer: true });
    if (!gl) throw new Error('This page needs WebGL 2, which the browser lacks or has switched off.');
    this.#gl = gl;
    this.#backdrop = backdrop;
    this.#program = gl.createProgram();
    for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, type === gl.VERTEX_SHADER ? vertexShader : fragmentShader);
      gl.compileShader(shader);
      gl.attachShader(this.#program, shader);
    }
    gl.linkProgram(this.#program);
    if (!gl.getProgramParameter(this.#program, gl.LINK_STATUS)) {
      throw new Error(`WebGL failed: ${gl.getProgramInfoLog(this.#program) ?? ''}`);
    }
    gl.useProgram(this.#program);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.#level = this.#layer(backdrop.level);
    this.#scenery = this.#layer(backdrop.shapes);
    this.#highlights = this.#layer(backdrop.highlights);
    this.#frame = this.#layer();
  }

  /** @param {Shapes} shapes */
  showFrame(shapes) {
    this.#fill(this.#frame, shapes);
  }

  /** @type {(camera: import("./camera.js").Camera, cut: number, withLevel: boolean) => void} */
  paint(camera, cut, withLevel) {
    const gl = this.#gl;
    const [across, up] = [2 / camera.width, 2 / camera.height];
    const depth = 4 * camera.span + Math.hypot(...camera.target);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    gl.uniformMatrix3fv(this.#uniform('turn'), false, camera.axes.flat());
    gl.uniform3fv(this.#uniform('target'), camera.target);
    gl.uniform3f(this.#uniform('scale'), camera.scale * across, camera.scale * up, -1 / depth);
    gl.uniform2f(this.#uniform('pixel'), across, up);
    gl.uniform1f(this.#uniform('cut'), cut);
    if (this.#backdrop.flat) {
      for (const layer of [this.#scenery, this.#frame]) {
        this.#draw(layer.triangles, {});
        this.#draw(layer.lines, { isLine: 1 });
      }
    } else {
      this.#paintSolid(camera, withLevel);
    }
    gl.disable(gl.DEPTH_TEST);
    this.#draw(this.#highlights.lines, { isLine: 1, edge: 3 });
    this.#draw(this.#highlights.lines, { isLine: 1 });
  }

  /** @type {(camera: import("./camera.js").Camera, withLevel: boolean) => void} */
  #paintSolid(camera, withLevel) {
    const gl = this.#gl;
    const slant = 1 / Math.max(0.35, Math.sin(camera.pitch));
    const nearer = (sinkTolerance / this.#backdrop.step) * slant;
    const hair = (2.5 / camera.scale) * slant + camera.span / 1e5;
    const layers = [this.#scenery, this.#frame];
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.enable(gl.CULL_FACE);
    if (withLevel) this.#draw(this.#level.triangles, { stone: 1 });
    gl.disable(gl.CULL_FACE);

    // The stencil marks where shapes are seen, so that hidden ones show faintly through the level alone.
    gl.enable(gl.STENCIL_TEST);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
    gl.stencilFunc(gl.ALWAYS, 1, 1);
    for (const layer of layers) this.#draw(layer.triangles, { nearer, least: 0.5, shaded: 1 });
    gl.depthMask(false);
    gl.depthFunc(gl.GREATER);
    gl.stencilFunc(gl.NOTEQUAL, 1, 1);
    this.#draw(this.#scenery.triangles, { nearer, least: 0.5, opacity: ghostOpacity });
    gl.disable(gl.STENCIL_TEST);
    this.#draw(this.#frame.triangles, { nearer: nearer + hair, opacity: ghostOpacity });
    this.#draw(this.#frame.lines, { nearer: nearer + hair, isLine: 1, opacity: ghostOpacity });

    gl.depthFunc(gl.LEQUAL);
    for (const layer of layers) this.#draw(layer.triangles, { nearer: nearer + hair, most: 0.5 });
    for (const layer of layers) this.#draw(layer.lines, { nearer: nearer + hair, isLine: 1 });
  }

  /** @param {string} name */
  #uniform(name) {
    return this.#gl.getUniformLocation(this.#program, name);
  }

  /** @type {(batch: Batch, look: Record<string, number>) => void} */
  #draw(batch, look) {
    const gl = this.#gl;
    if (batch.count === 0) return;
    const uniforms = { nearer: 0, edge: 0, stone: 0, shaded: 0, isLine: 0, opacity: 1, least: 0, most: 1, ...look };
    for (const [name, value] of Object.entries(uniforms)) gl.uniform1f(this.#uniform(name), value);
    gl.bindVertexArray(batch.array);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, uniforms.isLine ? 4 : 3, batch.count);
  }

  /** @type {(shapes?: Shapes) => Layer} */
  #layer(shapes) {
    const layer = { triangles: this.#batch(3), lines: this.#batch(2) };
    if (shapes) this.#fill(layer, shapes);
    return layer;
  }

  /** @type {(corners: number) => Batch} */
  #batch(corners) {
    const gl = this.#gl;
    const array = gl.createVertexArray();
    const [positions, colors, widths] = [gl.createBuffer(), gl.createBuffer(), gl.createBuffer()];
    /** @type {(location: number, buffer: WebGLBuffer, size: number, type: number, stride: number, at: number) => void} */
    const feed = (location, buffer, size, type, stride, at) => {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, type, type === gl.UNSIGNED_BYTE, stride, at);
      gl.vertexAttribDivisor(location, 1);
    };
    gl.bindVertexArray(array);
    for (let i = 0; i < corners; i++) feed(i, positions, 3, gl.FLOAT, 12 * corners, 12 * i);
    feed(3, colors, 4, gl.UNSIGNED_BYTE, 4, 0);
    if (corners === 2) feed(4, widths, 1, gl.FLOAT, 4, 0);
    return { array, buffers: [positions, colors, widths], count: 0 };
  }

  /** @type {(layer: Layer, shapes: Shapes) => void} */
  #fill(layer, shapes) {
    const gl = this.#gl;
    for (const name of /** @type {const} */ (['triangles', 'lines'])) {
      const data = [positionsOf(shapes[name]), shapes[name].colors, Float32Array.from(shapes.widths)];
      layer[name].count = shapes[name].colors.length;
      layer[name].buffers.forEach((buffer, i) => {
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.bufferData(gl.ARRAY_BUFFER, data[i] ?? null, gl.DYNAMIC_DRAW);
      });
    }
  }
}
