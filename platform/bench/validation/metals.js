// Hot metals with the potentials that come with LAMMPS, from the same state as there. metals.lmp gives the state and the reference.
include('report.js');

const MASS = 1.0364269e-4, BAR = 1 / 1.6021765e6; // LAMMPS's metal units
const largest = values => Math.max(...values.map(Math.abs));

for (const { name, style, file, elements, out, reference: [side, energy, pressures] } of JSON.parse(param('cases', '[]'))) {
  const compare = (what, measured, expected, tolerance) =>
    check({ name: `${name}: ${what}`, measured, expected, tolerance, source: `LAMMPS, ${style}` });
  const start = dump => {
    world({ size: [side, side, side], edges: 'wrap', dt: 0.002 });
    load(`${out}-${dump}.dump`);
    return particles();
  };
  const ends = start('end').map(p => [p.x, p.y, p.z]);
  const atoms = start('start');
  for (const p of atoms) p.mass *= MASS;
  use('eam', { file, elements });
  move();

  const { potential, pressureTensor, count } = measure();
  compare('energy of an atom (eV)', potential / count, energy / count, 1e-9);
  const errors = pressures.flatMap((row, i) => row.map((bar, j) => pressureTensor[i][j] / BAR - bar));
  compare(`largest error in the pressure tensor, of ${Math.round(largest(pressures.flat()))} bar`, largest(errors), 0, 1e-4);

  use('minimize', { iterations: 0 }); // It works out the forces, and moves nothing.
  const forces = atoms.flatMap(p => [p.c_f_1, p.c_f_2, p.c_f_3]);
  const ours = atoms.flatMap(p => [p.fx, p.fy, p.fz]);
  compare(`largest error in a force, of ${largest(forces).toFixed(1)} eV/Å`, largest(ours.map((f, i) => f - forces[i])), 0, 1e-9);

  step(100);
  compare('largest error in a position after 100 steps (Å)', largest(atoms.map((p, i) => distance(p, ends[i]))), 0, 1e-9);
}
