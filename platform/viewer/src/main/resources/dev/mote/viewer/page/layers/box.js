import { lineLayer } from './lines.js';

// A corner's bits are its x, y and z. The floor's four edges come first.
const ENDS = [0, 1, 1, 3, 3, 2, 2, 0, 4, 5, 5, 7, 7, 6, 6, 4, 0, 4, 1, 5, 2, 6, 3, 7];

function edgesOf({ dimensions, size: [x, y, z = 0] }) {
  const corners = dimensions === 3 ? ENDS : ENDS.slice(0, 8);
  return new Float32Array(corners.flatMap(bits => [x * (bits & 1), y * ((bits >> 1) & 1), z * (bits >> 2)]));
}

/** The edges of the box. */
export const BoxLayer = lineLayer(edgesOf, 1.25, 'outline');
