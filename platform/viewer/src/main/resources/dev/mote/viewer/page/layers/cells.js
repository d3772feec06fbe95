import { Program, rgb, unfilteredTexture } from '../program.js';

const VERTEX = `
uniform vec2 size;
out vec2 place;

void main() {
  place = size * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = project(sheared(vec3(place, 0.0)));
}`;

const FRAGMENT = `
uniform highp isampler2D occupancy;
uniform float cell, redness;
uniform vec3 floorColor, cellColor;
in vec2 place;
out vec4 color;

void main() {
  ivec2 index = clamp(ivec2(place / cell), ivec2(0), textureSize(occupancy, 0) - 1);
  color = vec4(mix(floorColor, cellColor, redness * float(texelFetch(occupancy, index, 0).r)), 1.0);
}`;

/** The opacity of red that each particle adds to its cell, as in Palette.redness. */
export const redness = fullest => 0.62 / Math.max(fullest, 3);

/** The box's floor, whose cells redden with the particles that they hold. */
export class CellLayer {
  #gl;
  #program;
  #texture;

  constructor(gl) {
    this.#gl = gl;
    this.#program = new Program(gl, VERTEX, FRAGMENT);
    this.#texture = unfilteredTexture(gl);
  }

  load({ cellsAlongX, cellsAlongY, occupancy }) {
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32I, cellsAlongX, cellsAlongY, 0, gl.RED_INTEGER, gl.INT, occupancy);
  }

  draw({ size, cell, fullest, grid }, { palette, display, projection }) {
    const gl = this.#gl;
    this.#program.use({
      ...projection,
      size: size.slice(0, 2),
      cell,
      redness: display.cells && !grid ? redness(fullest) : 0,
      floorColor: rgb(palette.box),
      cellColor: rgb(palette.cell),
    }, { depth: false });
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
}
