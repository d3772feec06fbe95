// Hard discs and spheres: what collisions conserve, Maxwell's speeds, and the equations of state.
include('report.js');

const shapes = [
  {
    name: 'discs', file: 'hard-discs', dimensions: 2, side: 24, kind: 'square', volume: Math.PI / 4,
    fractions: [0.1, 0.2, 0.3, 0.4, 0.5], source: 'Henderson 1975',
    law: eta => (1 + eta ** 2 / 8) / (1 - eta) ** 2,
  },
  {
    name: 'spheres', file: 'hard-spheres', dimensions: 3, side: 8, kind: 'cubic', volume: Math.PI / 6,
    fractions: [0.1, 0.2, 0.3, 0.4], source: 'Carnahan and Starling 1969',
    law: eta => (1 + eta + eta ** 2 - eta ** 3) / (1 - eta) ** 3,
  },
];

const mean = values => values.reduce((sum, value) => sum + value, 0) / values.length;
const curve = (end, f) => Array.from({ length: 51 }, (_, i) => [end * i / 50, f(end * i / 50)]);

function startGas({ dimensions, side, kind, volume }, fraction) {
  const spacing = (volume / fraction) ** (1 / dimensions);
  world({ size: Array(dimensions).fill(side * spacing), edges: 'wrap', dt: 0.5 });
  lattice({ kind, spacing });
  thermalize(1);
  return use('hard-spheres');
}

// P / (ρT), over 150 collisions for each particle, after 10 in which the lattice melts.
function compressibility(shape, fraction) {
  const gas = startGas(shape, fraction);
  while (gas.collisions() < 5 * world.count) step();
  const pressures = [];
  while (gas.collisions() < 80 * world.count) {
    step();
    pressures.push(measure().pressure);
  }
  return mean(pressures) * world.size[0] ** shape.dimensions / world.count;
}

for (const shape of shapes) {
  const { name, file, fractions, law, source } = shape;
  const points = fractions.map(fraction => [fraction, compressibility(shape, fraction)]);
  for (const [fraction, measured] of points) {
    const expected = law(fraction);
    check({ name: `hard ${name}: P/ρT at packing ${fraction}`, measured, expected, tolerance: 0.02 * expected, source });
  }
  const { temperature, momentum } = measure();
  check({ name: `hard ${name}: relative energy drift`, measured: temperature - 1, expected: 0, tolerance: 1e-12, source: 'conservation' });
  check({ name: `hard ${name}: momentum`, measured: Math.hypot(...momentum), expected: 0, tolerance: 1e-10, source: 'conservation' });
  plot({
    file, title: `Pressure of hard ${name}`, x: 'packing fraction', y: 'P / ρT',
    series: [{ name: source, points: curve(fractions.at(-1), law), style: 'line' }, { name: 'mote', points, style: 'dots' }],
  });
}

// Spheres that all start at one speed. Samples are about five collisions apart.
startGas({ ...shapes[1], side: 10 }, 0.2);
for (const p of particles()) {
  const scale = Math.sqrt(3) / Math.hypot(p.vx, p.vy, p.vz);
  p.vx *= scale;
  p.vy *= scale;
  p.vz *= scale;
}
step(10);
const blocks = Array.from({ length: 20 }, () => {
  step(2);
  const [vx, vy, vz] = ['vx', 'vy', 'vz'].map(name => column(name));
  return Array.from(vx, (_, i) => Math.hypot(vx[i], vy[i], vz[i]));
});
for (const [power, expected] of [[1, Math.sqrt(8 / Math.PI)], [4, 15]]) {
  const means = blocks.map(speeds => mean(speeds.map(speed => speed ** power)));
  const measured = mean(means);
  const error = Math.sqrt(mean(means.map(value => (value - measured) ** 2)) / (means.length - 1));
  check({ name: `hard spheres: mean of speed^${power}`, measured, expected, tolerance: 4 * error, source: 'Maxwell 1860' });
}

const speeds = blocks.flat();
const width = 0.2;
const histogram = Array.from({ length: 25 }, (_, bin) => [(bin + 0.5) * width, 0]);
for (const speed of speeds) {
  if (speed < histogram.length * width) histogram[Math.floor(speed / width)][1] += 1 / (width * speeds.length);
}
plot({
  file: 'maxwell', title: 'Speeds of hard spheres that began all alike', x: 'speed', y: 'probability density',
  series: [
    { name: 'Maxwell', points: curve(5, v => Math.sqrt(2 / Math.PI) * v * v * Math.exp(-v * v / 2)), style: 'line' },
    { name: 'mote', points: histogram, style: 'dots' },
  ],
});
