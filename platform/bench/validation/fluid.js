// SPH against hydrostatics, Poiseuille's flow, and the collapsing column of Martin and Moyce.
include('report.js');

const spacing = 0.05;
const density = 1000;
const gravity = 9.81;
const soundSpeed = 10 * Math.sqrt(2 * gravity * 2);

// A column 2 high and at most 1 wide, at the left of a tank.
function fill(width, options) {
  world({ size: [width, 3], edges: 'wall', dt: 0.4 * spacing / soundSpeed });
  lattice({ kind: 'square', spacing, min: [0, 0], max: [Math.min(1, width), 2] });
  use('sph', { spacing, density, soundSpeed, gravity, ...options });
  move();
}

fill(0.5, { viscosity: 0.3 });
step(1500);
const bands = Array.from({ length: 5 }, () => ({ depth: 0, pressure: 0, count: 0 }));
for (let sample = 0; sample < 40; sample++) {
  step(40);
  // The column was laid with no pressure and still bobs on its weight, which a Hann window averages out.
  const weight = 1 - Math.cos(2 * Math.PI * sample / 40);
  const pressures = column('pressure');
  column('y').forEach((y, i) => {
    const band = bands[Math.min(4, Math.floor(y / 0.4))];
    band.depth += weight * (2 - y);
    band.pressure += weight * pressures[i];
    band.count += weight;
  });
}
const profile = bands.map(band => [band.depth / band.count, band.pressure / band.count]);
for (const [depth, measured] of profile) {
  const expected = density * gravity * depth;
  check({ name: `SPH pressure at depth ${depth.toFixed(1)}`, measured, expected, tolerance: 0.05 * expected, source: 'ρgh' });
}
plot({
  file: 'hydrostatic', title: 'A resting column', x: 'depth (m)', y: 'pressure (Pa)',
  series: [
    { name: 'ρgh', points: [[0, 0], [2, 2 * density * gravity]], style: 'line' },
    { name: 'mote', points: profile, style: 'dots' },
  ],
});

// Water 1 deep behind a dam, 1 second after it was laid there with no pressure.
world({ size: [2, 1.5], edges: 'wall', dt: 0.4 * spacing / soundSpeed });
lattice({ kind: 'square', spacing, min: [0, 0], max: [1, 1] });
const dam = obstacle('dam', { min: [1, 0], max: [1.5, 1.5], pivot: [1, 0] });
const water = use('sph', { spacing, density, soundSpeed, gravity });
move();
step(Math.round(1 / world.dt));
const atFloor = density * gravity;
const hydrostatic = (name, measured, expected, source) => check({ name, measured, expected, tolerance: 0.03 * expected, source });
hydrostatic('Force on a dam', dam.force[0], atFloor / 2, 'ρgH²/2');
hydrostatic('Torque about the foot of the dam', -dam.torque, atFloor / 6, 'ρgH³/6');
hydrostatic('pressureAt halfway up the dam', water.pressureAt([1, 0.5]), atFloor / 2, 'ρgh');
hydrostatic('pressureAt the foot of the dam', water.pressureAt([1, 0]), atFloor, 'ρgh');

const mean = values => values.reduce((sum, value) => sum + value) / values.length;
const spread = values => Math.sqrt(mean(values.map(value => value ** 2)) - mean(values) ** 2);
const errors = Array.from({ length: 50 }, () => {
  step(10);
  return particles().filter(p => p.y < 0.8).map(p => p.pressure / atFloor - (1 - p.y));
});
check({ name: 'Scatter of pressure in space, over ρgH', measured: mean(errors.map(spread)), expected: 0, tolerance: 0.01, source: 'rest' });
check({ name: 'Ringing of pressure in time, over ρgH', measured: spread(errors.map(mean)), expected: 0, tolerance: 0.01, source: 'rest' });

// Liquid falls between two walls 1 apart, until their friction carries its weight.
const viscosity = 0.1;
const pull = 0.8;
const fine = 0.025;
const parabola = x => pull / (2 * viscosity) * x * (1 - x);
world({ size: [1, 8 * fine], edges: ['wall', 'wrap'], dt: 0.0015 });
lattice({ kind: 'square', spacing: fine });
use('sph', { spacing: fine, soundSpeed: 10, viscosity, gravity: pull, walls: 'no-slip' });
move();
step(4000);
const flow = particles().map(p => [p.x, -p.vy]);
for (const x of [0.0125, 0.0375, 0.1125, 0.2625, 0.4875]) {
  const measured = mean(flow.filter(([at]) => Math.abs(at - x) < fine / 2).map(([, speed]) => speed));
  check({ name: `Channel flow at x = ${x}`, measured, expected: parabola(x), tolerance: 0.03 * parabola(x), source: 'Poiseuille' });
}
plot({
  file: 'poiseuille', title: 'Flow between no-slip walls', x: 'x (m)', y: 'speed (m/s)',
  series: [
    { name: 'Poiseuille', points: Array.from({ length: 41 }, (_, i) => [i / 40, parabola(i / 40)]), style: 'line' },
    { name: 'mote', points: flow.slice(0, 40), style: 'dots' },
  ],
});

const experiment = [
  [0.832, 1.217], [1.219, 1.474], [1.997, 2.292], [2.547, 2.995], [3.345, 4.134],
  [4.034, 4.944], [4.418, 5.881], [5.091, 6.980], [5.685, 7.945],
];
fill(12, {});
const fronts = [[0, 1]];
for (const [time, expected] of experiment) {
  step(Math.round((time / Math.sqrt(2 * gravity) - world.time) / world.dt));
  const measured = Math.max(...column('x')) + spacing / 2;
  fronts.push([time, measured]);
  // Early on, a fifth of the front's position would accept a column that had not moved from 1.
  const tolerance = Math.min(0.2 * expected, 2 / 3 * (expected - 1));
  check({ name: `Dam-break front at T = ${time}`, measured, expected, tolerance, source: 'Martin and Moyce 1952' });
}
plot({
  file: 'dam-break', title: 'The front of a dam break', x: 'T = t √(2g/a)', y: 'front / a',
  series: [
    { name: 'mote', points: fronts, style: 'line' },
    { name: 'Martin and Moyce', points: experiment, style: 'dots' },
  ],
});
