// SPH against hydrostatics, and against the collapsing column of Martin and Moyce.
include('report.js');

const spacing = 0.05;
const density = 1000;
const gravity = 9.81;
const soundSpeed = 10 * Math.sqrt(2 * gravity * 2);

// A column 1 wide and 2 high, at the left of a tank.
function fill(width, options) {
  world({ size: [width, 3], edges: 'wall', dt: 0.4 * spacing / soundSpeed });
  lattice({ kind: 'square', spacing, min: [0, 0], max: [1, 2] });
  use('sph', { spacing, density, soundSpeed, gravity, ...options });
  move();
}

fill(1, { viscosity: 0.3 });
step(2000);
const bands = Array.from({ length: 5 }, () => ({ depth: 0, pressure: 0, count: 0 }));
for (let sample = 0; sample < 100; sample++) {
  step(30);
  // The column rings with sound, which a Hann window averages out.
  const weight = 1 - Math.cos(2 * Math.PI * sample / 100);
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
