// Grains that gather speed down a rough chute, from the same state as in LAMMPS. chute.lmp gives the state and the reference.
include('report.js');

const reference = { moving: JSON.parse(param('moving', '[]')), turning: JSON.parse(param('turning', '[]')) };
const tilt = 32 * Math.PI / 180;
load(param('start', 'chute.data'));
world.edges = ['wrap', 'wrap', 'open'];
world.dt = 0.001;
for (const p of particles()) if (p.type === 1) p.mass = Infinity;

// LAMMPS's damping of 50 is an eighth of the critical one, and the restitution follows from that.
const ratio = 1 / 8;
const restitution = Math.exp(-ratio * (Math.PI - 2 * Math.asin(ratio)) / Math.sqrt(1 - ratio * ratio));
use('granular', { model: 'hooke', stiffness: 20000, restitution, friction: 0.5 });
force('weight', p => { p.fx += Math.sin(tilt); p.fz -= Math.cos(tilt); });
move();

const moving = [], turning = [];
while (moving.length < reference.moving.length) {
  moving.push(total(p => (p.vx ** 2 + p.vy ** 2 + p.vz ** 2) / 2));
  turning.push(total(p => 0.2 * p.radius ** 2 * (p.omegax ** 2 + p.omegay ** 2 + p.omegaz ** 2)));
  step(100);
}

const mean = values => values.reduce((sum, value) => sum + value) / values.length;
const source = 'LAMMPS, gran/hooke/history';
for (const [name, ours, theirs, share] of [['kinetic', moving, reference.moving, 0.03], ['rotational', turning, reference.turning, 0.05]]) {
  check({ name: `Chute flow: mean ${name} energy`, measured: mean(ours), expected: mean(theirs), tolerance: share * mean(theirs), source });
}
const points = energies => energies.map((energy, i) => [i / 10, energy]);
plot({
  file: 'chute', title: '1,600 grains on a chute tilted by 32°', x: 'time', y: 'kinetic energy',
  series: [
    { name: 'mote', points: points(moving), style: 'line' },
    { name: 'LAMMPS', points: points(reference.moving).filter((_, i) => i % 10 === 0), style: 'dots' },
  ],
});
