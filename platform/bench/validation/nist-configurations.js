// NIST's Lennard-Jones reference configurations: cut, not shifted, in periodic cubes centred on 0.
// The folder holds their coordinates as 1.csv and 4.csv. NIST prints five digits of each value;
// the further ones come from its files, by a sum over every pair.
include('report.js');

const folder = param('coordinates', '');
const source = 'NIST reference configurations';
const references = [
  { number: 1, side: 10, range: 3, count: 35677, energy: -4351.540195, virial: -568.665465, tail: -198.488884 },
  { number: 1, side: 10, range: 4, count: 85488, energy: -4467.495725, virial: -1263.883372, tail: -83.768986 },
  { number: 4, side: 8, range: 3, count: 129, energy: -16.790321, virial: -46.249197, tail: -0.545166 },
  { number: 4, side: 8, range: 4, count: 249, energy: -17.060453, virial: -47.868828, tail: -0.230078 },
];

function measureConfiguration({ number, side, range }, tail) {
  world({ size: Array(3).fill(side), origin: Array(3).fill(-side / 2), edges: 'wrap' });
  load(`${folder}/${number}.csv`);
  use('lennard-jones', { range, tail });
  move();
  return measure();
}

for (const reference of references) {
  const { number, range, count, energy, virial, tail } = reference;
  const compare = (what, measured, expected, tolerance = 1e-6) =>
    check({ name: `configuration ${number}, range ${range}: ${what}`, measured, expected, tolerance, source });
  const cut = measureConfiguration(reference, false);
  const corrected = measureConfiguration(reference, true);
  compare('pairs', pairs(range).length, count, 0);
  compare('energy', cut.potential, energy);
  compare('virial', cut.virial, virial);
  compare('tail correction', corrected.potential - cut.potential, tail);
}
