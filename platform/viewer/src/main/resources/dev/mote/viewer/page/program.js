const PRELUDE = `#version 300 es
precision highp float;
precision highp int;
uniform vec3 right, up, toward, center;
uniform vec2 viewport;
uniform float scale; // Device pixels a unit.
uniform vec3 slopes; // The xy, xz and yz by which an upright box is sheared into the real one.
const float DEPTH_RANGE = 16.0;

vec3 sheared(vec3 point) {
  return point + vec3(dot(slopes.xy, point.yz), slopes.z * point.z, 0.0);
}

vec3 upright(vec3 point) {
  float y = point.y - slopes.z * point.z;
  return vec3(point.x - slopes.x * y - slopes.y * point.z, y, point.z);
}

vec4 project(vec3 point) {
  vec3 offset = point - center;
  vec2 pixels = scale * vec2(dot(offset, right), dot(offset, up));
  return vec4(2.0 * pixels / viewport, clamp(-dot(offset, toward) / DEPTH_RANGE, -0.999, 0.999), 1.0);
}
`;

/** 0xRRGGBB as three numbers from 0 to 1. */
export const rgb = color => [16, 8, 0].map(shift => ((color >> shift) & 255) / 255);

/** A new texture that is read one texel at a time. */
export function unfilteredTexture(gl) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
  return texture;
}

/** A pair of shaders, each of which can call `project`, with the arrays that feed them. */
export class Program {
  #gl;
  #program;
  #arrays;
  #instances;
  #instanceCount = 0;
  #setters = new Map();

  constructor(gl, vertexSource, fragmentSource) {
    this.#gl = gl;
    this.#arrays = gl.createVertexArray();
    const program = this.#program = gl.createProgram();
    const shaders = [[gl.VERTEX_SHADER, vertexSource], [gl.FRAGMENT_SHADER, fragmentSource]].map(([type, source]) => {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, PRELUDE + source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error([gl.getProgramInfoLog(program), ...shaders.map(shader => gl.getShaderInfoLog(shader))].join('\n'));
    }
    const methods = { [gl.FLOAT]: 'uniform1fv', [gl.FLOAT_VEC2]: 'uniform2fv', [gl.FLOAT_VEC3]: 'uniform3fv' };
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const { name, type } = gl.getActiveUniform(program, i);
      const location = gl.getUniformLocation(program, name);
      const method = methods[type] ?? 'uniform1iv';
      this.#setters.set(name.replace('[0]', ''), value => gl[method](location, [value].flat(2).map(Number)));
    }
  }

  /** Makes it current, with these uniforms; those that it does not use are skipped. */
  use(uniforms, { depth }) {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    gl.bindVertexArray(this.#arrays);
    if (depth) gl.enable(gl.DEPTH_TEST);
    else gl.disable(gl.DEPTH_TEST);
    for (const [name, value] of Object.entries(uniforms)) this.#setters.get(name)?.(value);
  }

  /** Takes one record for each instance. `layout` gives the floats of each attribute in a record, in order. */
  loadInstances(records, layout) {
    const gl = this.#gl;
    const floats = Object.values(layout).reduce((sum, size) => sum + size);
    this.#instanceCount = records.length / floats;
    gl.bindVertexArray(this.#arrays);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#instances ??= gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, records, gl.STREAM_DRAW);
    let offset = 0;
    for (const [name, size] of Object.entries(layout)) {
      const location = gl.getAttribLocation(this.#program, name);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, floats * records.BYTES_PER_ELEMENT, offset);
      gl.vertexAttribDivisor(location, 1);
      offset += size * records.BYTES_PER_ELEMENT;
    }
  }

  /** Draws the loaded instances, which hide nothing that is drawn later. */
  drawInstances(mode, vertices) {
    if (this.#instanceCount === 0) return;
    const gl = this.#gl;
    gl.depthMask(false);
    gl.drawArraysInstanced(mode, 0, vertices, this.#instanceCount);
    gl.depthMask(true);
  }

  /** Draws a buffer of corners, three floats each, as triangles that hide nothing that is drawn later. */
  drawTriangles(buffer, corners) {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    gl.depthMask(false);
    gl.drawArrays(gl.TRIANGLES, 0, corners);
    gl.depthMask(true);
  }

  /** Feeds a float attribute from a buffer, or with one number for all. */
  feed(name, source, { perInstance }) {
    const gl = this.#gl;
    const location = gl.getAttribLocation(this.#program, name);
    if (typeof source === 'number') {
      gl.disableVertexAttribArray(location);
      gl.vertexAttrib1f(location, source);
      return;
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, source);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, 1, gl.FLOAT, false, 0, 0);
    gl.vertexAttribDivisor(location, perInstance ? 1 : 0);
  }
}
