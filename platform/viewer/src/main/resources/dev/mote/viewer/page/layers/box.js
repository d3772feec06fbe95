import { Program, rgb } from '../program.js';

// Each edge is a thin quad, since WebGL's own lines are jagged and always one pixel wide.
const VERTEX = `
uniform vec3 size;
uniform float width;
out float across;

// A corner's bits are its x, y and z. The floor's four edges come first.
const int ENDS[24] = int[](0, 1, 1, 3, 3, 2, 2, 0, 4, 5, 5, 7, 7, 6, 6, 4, 0, 4, 1, 5, 2, 6, 3, 7);

vec4 corner(int bits) {
  return project(size * vec3(bits & 1, (bits >> 1) & 1, bits >> 2));
}

void main() {
  vec4 start = corner(ENDS[2 * gl_InstanceID]);
  vec4 end = corner(ENDS[2 * gl_InstanceID + 1]);
  vec2 direction = normalize((end.xy - start.xy) * viewport + 1e-6);
  across = (float(gl_VertexID & 1) - 0.5) * (width + 1.0);
  gl_Position = gl_VertexID < 2 ? start : end;
  gl_Position.xy += 2.0 * across * vec2(-direction.y, direction.x) / viewport;
}`;

const FRAGMENT = `
uniform vec3 outline;
uniform float width;
in float across;
out vec4 color;

void main() {
  color = vec4(outline, clamp(0.5 * (width + 1.0) - abs(across), 0.0, 1.0));
}`;

/** The edges of the box. */
export class BoxLayer {
  #gl;
  #program;
  #size;

  constructor(gl) {
    this.#gl = gl;
    this.#program = new Program(gl, VERTEX, FRAGMENT);
  }

  load({ size: [x, y, z = 0] }) {
    this.#size = [x, y, z];
  }

  draw({ dimensions }, { palette, pixelRatio, projection }) {
    const uniforms = { ...projection, size: this.#size, width: 1.25 * pixelRatio, outline: rgb(palette.outline) };
    this.#program.use(uniforms, { depth: dimensions === 3 });
    this.#gl.drawArraysInstanced(this.#gl.TRIANGLE_STRIP, 0, 4, dimensions === 3 ? 12 : 4);
  }
}
