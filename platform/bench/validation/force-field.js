// Data files that come with LAMMPS, under the force field of force-field.lmp. For each NAME the folder holds LAMMPS's
// results for the file itself (NAME.js and NAME.dump), and for the copy that mote saved of it (NAME-copy.js).
include('report.js');

const folder = param('folder', '');
const systems = JSON.parse(param('systems', '[]'));
const source = 'LAMMPS';
const degree = Math.PI / 180;
const STEPS = 100;

function reference(name) {
  include(`${folder}/${name}.js`);
  return state.lammps;
}

function addForceField(range, pair) {
  const soft = pair === 'soft';
  const has = set => links(set).length > 0;
  const exclude = weights => (has('bonds') ? { exclude: { links: 'bonds', weights } } : {});
  potential('pair', { range, ...exclude([0, 0.1, 0.5]) }, (r, p, q) => {
    const strength = (1 + p.type / 10) * (1 + q.type / 10);
    const x = r / (0.6 + (p.type + q.type) / 200);
    return strength * (soft ? 1 + Math.cos(Math.PI * Math.min(x, 1)) : 4 * (x ** -12 - x ** -6));
  });
  if (pair.includes('coul')) potential('coulomb', { range, ...exclude([0, 0.2, 0.8]) }, (r, p, q) => p.q * q.q / r);
  if (has('bonds')) potential('stretch', { links: 'bonds' }, (r, p, q, { type }) => (100 + type) * (r - 1 - type / 50) ** 2);
  if (has('angles')) potential('bend', { angles: 'angles' }, (theta, { type }) => (30 + type) * (theta - (105 + type) * degree) ** 2);
  if (has('dihedrals')) {
    potential('twist', { dihedrals: 'dihedrals' }, (phi, { type }) =>
      (1 + type / 10) * (1 + Math.cos((1 + type % 3) * phi - (20 + 7 * type) * degree)));
  }
  if (has('impropers')) potential('flatten', { dihedrals: 'impropers' }, (phi, { type }) => (5 + type) * (1 - Math.cos(2 * phi)));
}

const largest = values => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
const gap = (ours, theirs) => (ours.length === theirs.length ? largest(ours.map((value, i) => value - theirs[i])) : NaN);
const relativeGap = (ours, theirs) => gap(ours, theirs) / largest(theirs);

function compareSystem({ name, file, dimensions, range, shear, pair }) {
  const lammps = reference(name);
  const cut = values => values.slice(0, dimensions);
  const tilt = lammps.tilt.slice(0, dimensions === 2 ? 1 : 3);
  const box = { size: cut(lammps.size), origin: cut(lammps.origin), tilt, edges: 'wrap', dt: 0.004 };
  const columns = (...fields) => particles().flatMap(p => cut(fields).map(field => p[field]));
  const motion = () => ({ places: particles().flatMap(p => unwrapped(p)), velocities: columns('vx', 'vy', 'vz') });
  const compare = (what, measured, expected = 0, tolerance = 1e-9) =>
    check({ name: `${name}: ${what}`, measured, expected, tolerance, source });

  world(box);
  load(`${folder}/${name}.dump`);
  const forces = columns('c_force_1', 'c_force_2', 'c_force_3');
  const end = motion();

  world(shear ? { ...box, tilt: tilt.map(() => 0) } : box);
  load(file);
  if (shear) deform({ tilt });
  addForceField(range, pair);
  move();
  const { potential: energy, pressureTensor } = measure();
  compare('energy', energy, lammps.energy, 1e-9 * Math.abs(lammps.energy));
  compare('pressure tensor', relativeGap(pressureTensor.flat(), cut(lammps.pressure).flatMap(cut)));
  step(STEPS);
  const { places, velocities } = motion();
  compare(`positions after ${STEPS} steps`, gap(places, end.places));
  compare(`velocities after ${STEPS} steps`, relativeGap(velocities, end.velocities));
  compare(`forces after ${STEPS} steps`, relativeGap(columns('fx', 'fy', 'fz'), forces));
  compareCopy(name, 'the saved copy');
}

function compareCopy(name, what) {
  const [{ energy: expected }, { energy: measured }] = [reference(name), reference(`${name}-copy`)];
  check({ name: `${name}: LAMMPS's energy of ${what}`, measured, expected, tolerance: 1e-11 * Math.abs(expected), source });
}

systems.forEach(compareSystem);
compareCopy('charmm', "the peptide's saved copy, with its own coefficients");
