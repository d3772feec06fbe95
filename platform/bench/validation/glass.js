// Kob-Andersen liquids that are quenched to glasses, from the same states as in LAMMPS. glass.lmp gives the states and the reference.
include('report.js');

const glasses = JSON.parse(param('glasses', '[]'));
const source = 'LAMMPS, min_style fire';
const mean = values => values.reduce((sum, value) => sum + value) / values.length;
const energy = () => measure().potential / world.count;

function start(file) {
  for (const p of particles()) p.remove();
  load(file);
}

load(glasses[0].hot);
world.dt = 0.005;
use('lennard-jones', { epsilon: [[1, 1.5], [1.5, 0.5]], sigma: [[1, 0.8], [0.8, 0.88]], shift: true });

const energies = [];
for (const [i, glass] of glasses.entries()) {
  start(glass.hot);
  const { force, iterations } = use('minimize', { tolerance: 1e-5, iterations: glass.iterations });
  const name = `Glass ${i + 1}: largest force after ${iterations} moves, where LAMMPS needs ${glass.iterations}`;
  check({ name, measured: force, expected: 0, tolerance: 1e-5, source });
  energies.push(energy());
}
// The two programs slide into different minima, whose energies scatter by 0.015.
check({
  name: 'Glasses: mean energy of an atom', measured: mean(energies), expected: mean(glasses.map(glass => glass.energy)), tolerance: 0.03, source,
});

start(glasses[0].cold);
use('minimize', { tolerance: 1e-8, iterations: glasses[0].iterations });
check({ name: 'Energy of an atom, minimized further from where LAMMPS stops', measured: energy(), expected: glasses[0].energy, tolerance: 1e-9, source });
