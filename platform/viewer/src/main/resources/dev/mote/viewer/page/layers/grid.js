import { Program, rgb, unfilteredTexture } from '../program.js';

// In CSS pixels. The slice lies this much deeper, so that lines in its own plane are drawn whole.
const SETBACK = 2;

const VERTEX = `
uniform vec3 corner, across, along;
uniform float setback;
out vec2 share;

void main() {
  share = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = project(sheared(corner + share.x * across + share.y * along) - toward * setback / scale);
}`;

const FRAGMENT = `
uniform highp usampler2D levels;
uniform sampler2D colors;
in vec2 share;
out vec4 color;

void main() {
  color = texelFetch(colors, ivec2(texture(levels, share).r, 0), 0);
}`;

/** The view's background: the whole of a flat box, and in 3D a slice that hides what is behind. */
export class GridLayer {
  #gl;
  #program;
  #levels;
  #colors;
  #loadedPalette = null;

  constructor(gl) {
    this.#gl = gl;
    this.#program = new Program(gl, VERTEX, FRAGMENT);
    this.#levels = unfilteredTexture(gl);
    this.#colors = unfilteredTexture(gl);
  }

  load({ grid }) {
    if (!grid) return;
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, this.#levels);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8UI, grid.width, grid.height, 0, gl.RED_INTEGER, gl.UNSIGNED_BYTE, grid.levels);
  }

  draw({ grid, size, dimensions }, { palette, pixelRatio, projection }) {
    if (!grid) return;
    const gl = this.#gl;
    const onAxis = (axis, length) => [0, 0, 0].with(axis, length);
    const [across, along] = [0, 1, 2].filter(axis => axis !== grid.axis).map(axis => onAxis(axis, size[axis]));
    const corner = onAxis(grid.axis, grid.place);
    const uniforms = { ...projection, corner, across, along, setback: SETBACK * pixelRatio, levels: 0, colors: 1 };
    this.#program.use(uniforms, { depth: dimensions === 3 });
    gl.activeTexture(gl.TEXTURE1);
    this.#bindColors(palette);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, this.#levels);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  #bindColors(palette) {
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, this.#colors);
    if (palette === this.#loadedPalette) return;
    const bytes = Uint8ClampedArray.from(palette.grid.flatMap(rgb), channel => 255 * channel);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB8, palette.grid.length, 1, 0, gl.RGB, gl.UNSIGNED_BYTE, bytes);
    this.#loadedPalette = palette;
  }
}
