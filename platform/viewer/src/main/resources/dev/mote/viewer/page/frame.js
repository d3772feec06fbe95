/**
 * Reads a binary frame: the length of a JSON header, the header, then the arrays whose lengths it gives. A mesh comes with
 * the first frame that shows it, and is then taken from the `previous` one.
 */
export function decodeFrame(buffer, previous) {
  const headerLength = new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, headerLength)));
  let offset = 4 + headerLength;

  function take(Type, length) {
    const array = new Type(buffer, offset, length);
    offset += array.byteLength;
    return array;
  }

  function takeMeshes() {
    const known = new Map(previous?.meshes.map(({ id, mesh }) => [id, mesh]));
    for (const { id, faces, edges } of header.newMeshes) {
      known.set(id, { faces: take(Float32Array, faces), edges: take(Float32Array, edges) });
    }
    return header.meshes.map(placed => ({ ...placed, mesh: known.get(placed.id) }));
  }

  return {
    ...header,
    positions: Array.from({ length: header.dimensions }, () => take(Float32Array, header.shown)),
    radii: take(Float32Array, header.radii),
    values: take(Float32Array, header.values),
    links: take(Float32Array, header.links),
    balls: take(Float32Array, header.balls),
    blocks: take(Float32Array, header.blocks),
    edges: take(Float32Array, header.edges),
    meshes: takeMeshes(),
    occupancy: take(Int32Array, header.cellsAlongX * header.cellsAlongY),
    grid: header.grid && { ...header.grid, levels: take(Uint8Array, header.grid.width * header.grid.height) },
  };
}
