import * as THREE from 'three';

export interface Style {
  /** Is a level's own geometry: its back faces and so its ceilings are not drawn, and it has creases, a grid and shadows. */
  level?: boolean;
  /** Takes no light. In 2D nothing does. */
  unlit?: boolean;
  /** Shows whatever hides it, as a path must. */
  onTop?: boolean;
  /** Later layers are drawn over earlier ones. */
  order?: number;
}

/** What a layer's materials share. */
export interface Uniforms {
  /** Metres by which a shape may lie under a floor and still show. */
  lift: THREE.IUniform<number>;
  /** Of the view, in CSS pixels. */
  size: THREE.IUniform<THREE.Vector2>;
  pixelRatio: THREE.IUniform<number>;
}

// A point moves toward the eye until it has risen by `lift`, so its place on the screen stays the same.
const lifted = /* glsl */ `
  uniform float lift;
  vec3 lifted(vec3 point, float extra) {
    if (isOrthographic) return point;
    float drop = max(abs(dot(point, viewMatrix[1].xyz)), 0.2 * length(point));
    return point * (1.0 - min(lift / drop, 0.25) - extra);
  }`;

const hatching = /* glsl */ `
  if (vColor.r > 0.785 && vColor.g < 0.333 && vColor.b < 0.333) {
    float stripe = abs(fract((gl_FragCoord.x + gl_FragCoord.y) / (10.0 * pixelRatio)) - 0.5);
    diffuseColor.rgb = mix(vec3(1.0, 0.88, 0.86), diffuseColor.rgb, smoothstep(0.1, 0.2, stripe));
  }`;

// A line a metre, which fades before the lines would crowd.
const grid = /* glsl */ `
  vec2 pixel = max(fwidth(vPlace.xz), 1e-6);
  vec2 apart = abs(fract(vPlace.xz + 0.5) - 0.5) / pixel;
  float upward = abs(normalize(cross(dFdx(vPlace), dFdy(vPlace))).y);
  float room = 1.0 - smoothstep(0.06, 0.2, max(pixel.x, pixel.y));
  diffuseColor.rgb *= 1.0 - 0.1 * room * step(0.5, upward) * (1.0 - min(min(apart.x, apart.y), 1.0));`;

// Of a level's backs only the walls are drawn, so that a ceiling still hides nothing.
const inside = /* glsl */ `
  if (abs(normalize(cross(dFdx(vPlace), dFdy(vPlace))).y) > 0.5) discard;
  diffuseColor.rgb *= 0.25;`;

/** Which triangles a material draws: by their alpha, faintly those that something hides, or their backs. */
export type Pass = 'solid' | 'sheer' | 'hidden' | 'inside' | 'all';

const passes: Record<Pass, { parameters: THREE.MeshBasicMaterialParameters; code?: string }> = {
  solid: { parameters: {}, code: 'if (vColor.a < 0.99) discard;' },
  sheer: { parameters: { transparent: true, depthWrite: false }, code: 'if (vColor.a >= 0.99) discard;' },
  hidden: {
    // It blends, but is drawn in its turn among the solids.
    parameters: {
      opacity: 0.25,
      blending: THREE.CustomBlending,
      blendSrcAlpha: THREE.OneFactor,
      depthWrite: false,
      depthFunc: THREE.GreaterDepth,
    },
  },
  inside: { parameters: { side: THREE.BackSide, polygonOffsetFactor: 2, polygonOffsetUnits: 4 }, code: inside },
  all: { parameters: { transparent: true, depthWrite: false, depthTest: false } },
};

export function triangleMaterial(style: Style, pass: Pass, uniforms: Uniforms, cut: THREE.Plane) {
  const parameters = {
    vertexColors: true,
    side: style.level ? THREE.FrontSide : THREE.DoubleSide,
    forceSinglePass: true,
    clippingPlanes: [cut],
    clipShadows: true,
    polygonOffset: style.level === true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
    ...passes[pass].parameters,
  };
  const material =
    style.unlit || pass === 'hidden' || pass === 'inside'
      ? new THREE.MeshBasicMaterial(parameters)
      : new THREE.MeshLambertMaterial({ ...parameters, flatShading: true });
  const code = `${style.level ? grid : hatching}\n${passes[pass].code ?? ''}`;
  material.customProgramCacheKey = () => code;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { lift: uniforms.lift, pixelRatio: uniforms.pixelRatio });
    shader.vertexShader = `varying vec3 vPlace; ${lifted}\n${shader.vertexShader}`.replace(
      '#include <project_vertex>',
      `$&
      vPlace = position;
      gl_Position = projectionMatrix * vec4(lifted(mvPosition.xyz, 0.0), 1.0);`,
    );
    shader.fragmentShader = `varying vec3 vPlace; uniform float pixelRatio;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      `$&\n${code}`,
    );
  };
  return material;
}

/** Each instance is a line, which a square is stretched along. */
export function lineMaterial(style: Style, uniforms: Uniforms, cut: THREE.Plane, casing: boolean) {
  return new THREE.ShaderMaterial({
    uniforms: { ...uniforms, casing: { value: casing ? 1 : 0 } },
    transparent: true,
    depthWrite: false,
    depthTest: !style.onTop,
    side: THREE.DoubleSide,
    forceSinglePass: true,
    clipping: true,
    clippingPlanes: [cut],
    vertexShader: /* glsl */ `
      #include <clipping_planes_pars_vertex>
      ${lifted}
      uniform vec2 size;
      uniform float casing;
      const float nearer = ${style.level ? '0.0005' : '0.003'};
      attribute vec3 lineFrom;
      attribute vec3 lineTo;
      attribute vec4 lineColor;
      attribute float lineWidth;
      varying vec4 vColor;

      // The part behind the eye is cut off, since it has no place on the screen.
      vec3 inFront(vec3 end, vec3 other) {
        float near = -0.5 * projectionMatrix[3][2] / projectionMatrix[2][2];
        if (isOrthographic || end.z < near || other.z >= near) return end;
        return mix(other, end, (near - other.z) / (end.z - other.z));
      }

      void main() {
        vec3 from = (modelViewMatrix * vec4(lineFrom, 1.0)).xyz;
        vec3 to = (modelViewMatrix * vec4(lineTo, 1.0)).xyz;
        vec3 a = inFront(from, to);
        vec3 b = inFront(to, from);
        vec4 clipA = projectionMatrix * vec4(lifted(a, nearer), 1.0);
        vec4 clipB = projectionMatrix * vec4(lifted(b, nearer), 1.0);
        vec2 along = normalize((clipB.xy / clipB.w - clipA.xy / clipA.w) * size + vec2(1e-6, 0.0));
        vec2 offset = 0.6 * along * position.x + vec2(-along.y, along.x) * position.y;
        vec4 mvPosition = vec4(position.x < 0.0 ? a : b, 1.0);
        gl_Position = position.x < 0.0 ? clipA : clipB;
        gl_Position.xy += offset * (lineWidth + 3.0 * casing) / size * gl_Position.w;
        vColor = mix(lineColor, vec4(0.05, 0.06, 0.09, lineColor.a), casing);
        #include <clipping_planes_vertex>
      }`,
    fragmentShader: /* glsl */ `
      #include <clipping_planes_pars_fragment>
      uniform float pixelRatio;
      varying vec4 vColor;

      void main() {
        vec4 diffuseColor = vColor;
        ${hatching}
        #include <clipping_planes_fragment>
        gl_FragColor = diffuseColor;
      }`,
  });
}
