// lj3d with three types mixed at random, and the depth of each pair's well from a table.
include('lj3d.js');
for (const p of particles()) p.type = Math.floor(3 * random());

const epsilon = [
  [1.0, 1.2, 0.9],
  [1.2, 0.6, 1.1],
  [0.9, 1.1, 0.8],
];
potential('lj', { range: 2.5 }, (r, p, q) => 4 * epsilon[p.type][q.type] * (r ** -12 - r ** -6));
