import { Program, rgb } from '../program.js';
import { lineLayer, RIM, SHOWN } from './lines.js';
import { SURFACE } from './obstacles.js';

const VERTEX = `
uniform vec3 axes[3], origin;
layout(location = 0) in vec3 corner;
out vec3 place;
out float depth;

void main() {
  place = origin + mat3(axes[0], axes[1], axes[2]) * corner;
  depth = dot(center - place, toward) / DEPTH_RANGE;
  gl_Position = project(place);
}`;

// The depth is worked out here, since `project` limits it at the corners of a vast triangle.
const FRAGMENT = `${SURFACE}${SHOWN}
in float depth;

void main() {
  vec2 slope = vec2(dFdx(depth), dFdy(depth)) * DEPTH_RANGE * scale;
  if (!shown()) discard;
  color = surface(normalize(vec3(slope, 1.0)));
  gl_FragDepth = 0.5 + 0.5 * depth;
}`;

/** The faces of polygons, meshes and turned blocks. Each mesh goes to the graphics card once. */
export class MeshLayer {
  #gl;
  #program;
  #buffers = new Map();

  constructor(gl) {
    this.#gl = gl;
    this.#program = new Program(gl, VERTEX, FRAGMENT);
  }

  load({ meshes }) {
    const gl = this.#gl;
    const wanted = new Set(meshes.map(({ mesh }) => mesh));
    for (const [mesh, buffer] of this.#buffers) {
      if (wanted.delete(mesh)) continue;
      gl.deleteBuffer(buffer);
      this.#buffers.delete(mesh);
    }
    for (const mesh of wanted) {
      this.#buffers.set(mesh, gl.createBuffer());
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers.get(mesh));
      gl.bufferData(gl.ARRAY_BUFFER, mesh.faces, gl.STATIC_DRAW);
    }
  }

  draw({ dimensions, meshes, shownFrom, shownTo }, { palette, projection }) {
    const glass = dimensions === 3;
    const fill = rgb(glass ? palette.glass : palette.obstacle);
    this.#program.use({ ...projection, shownFrom, shownTo, glass, fill, opacity: palette.meshOpacity }, { depth: glass });
    for (const { mesh, axes, origin } of meshes) {
      this.#program.use({ axes, origin }, { depth: glass });
      this.#program.drawTriangles(this.#buffers.get(mesh), mesh.faces.length / 3);
    }
  }
}

/** An edge is its two ends and two normals, and shows unless both of those look at the eye or both away from it. */
function outline(meshes, toward) {
  const ends = [];
  for (const { mesh: { edges }, axes, origin } of meshes) {
    const [x, y, z] = axes.map(axis => axis[0] * toward[0] + axis[1] * toward[1] + axis[2] * toward[2]);
    const facing = at => x * edges[at] + y * edges[at + 1] + z * edges[at + 2];
    const placed = (at, i) => origin[i] + axes[0][i] * edges[at] + axes[1][i] * edges[at + 1] + axes[2][i] * edges[at + 2];
    for (let at = 0; at < edges.length; at += 12) {
      if (facing(at + 6) * facing(at + 9) > 0) continue;
      ends.push(placed(at, 0), placed(at, 1), placed(at, 2), placed(at + 3, 0), placed(at + 3, 1), placed(at + 3, 2));
    }
  }
  return new Float32Array(ends);
}

/** The rims, creases and silhouettes of meshes. They depend on the camera, so they are chosen for each drawing. */
export class MeshEdgeLayer extends lineLayer(lines => lines, RIM, 'obstacleRim') {
  load() {}

  draw(frame, look) {
    super.load(outline(frame.meshes, look.projection.toward));
    super.draw(frame, look);
  }
}
