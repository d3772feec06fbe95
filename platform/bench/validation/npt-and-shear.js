// The barostat against an ideal gas's exact volumes, and a Lennard-Jones liquid's density and viscosity against LAMMPS.
include('report.js');
include('averages.js'); /* global mean, standardError, checkMean */

const lammps = { volume: JSON.parse(param('volume', '[]')), stress: JSON.parse(param('stress', '[]')) };

function samples(count, steps, read) {
  return Array.from({ length: count }, () => {
    step(steps);
    return read();
  });
}

const volume = () => world.size.reduce((product, side) => product * side);

// So few particles tell N + 1 from N. The volume has the weight V^N exp(−PV/T).
function idealGas() {
  const [count, temperature, pressure] = [10, 1.5, 0.2];
  world({ size: [4, 4, 4], edges: 'wrap', dt: 0.02 });
  add(count, p => { p.x = 4 * random(); p.y = 4 * random(); p.z = 4 * random(); });
  thermalize(temperature);
  move();
  use('npt', { temperature, pressure, damping: 0.5, pressureDamping: 1 });
  step(2000);
  const volumes = samples(20000, 20, volume);
  const expected = (count + 1) * temperature / pressure;
  checkMean('Ideal gas, npt: mean volume', volumes, expected, '(N + 1) T/P');
  checkMean('Ideal gas, npt: variance of the volume', volumes.map(v => (v - expected) ** 2), expected ** 2 / (count + 1), '(N + 1) (T/P)²');
}

const COUNT = 500;

function liquid(tail) {
  const spacing = Math.cbrt(4 / 0.8442);
  world({ size: [5 * spacing, 5 * spacing, 5 * spacing], edges: 'wrap', dt: 0.005 });
  lattice({ kind: 'fcc', spacing });
  thermalize(3);
  use('lennard-jones', { tail });
  move();
  step(1000); // melts the crystal
}

const checkBeside = (name, own, theirs, source) => checkMean(name, own, mean(theirs), source, standardError(theirs));

function volumesOfLiquid(axes, stepsApart) {
  liquid(true);
  use('npt', { temperature: 1, pressure: 2, damping: 0.5, pressureDamping: 2, axes });
  step(3000);
  return samples(3000, stepsApart, volume);
}

function density() {
  const densities = values => values.map(v => COUNT / v);
  const squares = values => {
    const middle = mean(values);
    return values.map(v => (v - middle) ** 2 / middle);
  };
  const [name, source] = ['Liquid at T = 1 and P = 2', 'LAMMPS, fix npt'];
  const volumes = volumesOfLiquid('together', 25);
  checkBeside(`${name}: density`, densities(volumes), densities(lammps.volume), source);
  checkBeside(`${name}: compressibility`, squares(volumes), squares(lammps.volume), source);
  // A liquid's box wanders when its axes are apart, and in a long run becomes too thin.
  checkBeside(`${name}, axes apart: density`, densities(volumesOfLiquid('apart', 5)), densities(lammps.volume), source);
}

function viscosity() {
  const rate = 0.5;
  liquid(false);
  use('nose-hoover', { temperature: 0.722, damping: 0.5 });
  use('shear', { rate });
  step(3000);
  const stresses = samples(3000, 10, () => measure().pressureTensor[0][1]);
  const viscosities = values => values.map(stress => -stress / rate);
  checkBeside('Liquid at the triple point, sheared at 0.5: viscosity', viscosities(stresses), viscosities(lammps.stress), 'LAMMPS, fix deform');
}

idealGas();
density();
viscosity();
