// Reads what LAMMPS and ASE wrote. The parameters are LAMMPS's energies, before and after its run.
const before = param('before', NaN);
const after = param('after', NaN);
include(param('expected', 'expected.js'));
const { ase, ours } = state;

function expect(what, found, wanted, tolerance) {
  if (!(Math.abs(found - wanted) <= tolerance)) throw new Error(`${what}: ${found}, not ${wanted}`);
}

expect("LAMMPS's energy of our data file", before, ours.potential, 1e-10);
print(`LAMMPS finds ${before} in our data file, and mote ${ours.potential}`);

load('primitive.extxyz');
expect('the neighbours in a primitive cell of fcc', 2 * pairs(2.6).length / world.count, 12, 0);

for (const file of ['lammps.data', 'scaled.lammpstrj', 'unwrapped.lammpstrj']) {
  world({ size: ours.size, origin: [-1, 0, 2], edges: 'wrap' });
  expect(`the count of ${file}`, load(file, { frame: -1 }), ours.particles.length, 0);
  potential('lj', { range: 2.5 }, r => 4 * (r ** -12 - r ** -6));
  expect(`the energy of ${file}`, measure().potential, after, 1e-9);
  expect(`the types of ${file}`, total(p => p.type), ours.particles.length / 2, 0);
}

for (const file of ['ase.extxyz', 'ase.xyz', 'ase.data']) {
  world({ size: [12, 12, 12] });
  expect(`the count of ${file}`, load(file, { frame: -1 }), ase.types.length, 0);
  particles().forEach((p, i) => {
    expect(`a position in ${file}`, distance(p, ase.positions[i]), 0, 1e-8); // ASE writes eight decimals.
    expect(`a type in ${file}`, p.type, ase.types[i], 0);
  });
}
print('mote reads what LAMMPS and ASE write');
