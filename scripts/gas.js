// A gas of hard discs spreads from one corner, and its speeds, all alike at first, relax to Maxwell's.
// Lower the restitution, and it cools and gathers in clumps.
const atoms = param('atoms', 1600);
param('restitution', 1, { min: 0.5, max: 1 });
param('gravity', 0, { min: 0, max: 0.1 });

const columns = Math.ceil(Math.sqrt(atoms));
const corner = 1.25 * columns;
world({ size: [3.2 * corner, 2.4 * corner], edges: 'wall', dt: 0.1, steps: 3000 });
view({ color: 'speed', range: [0, 3.5], radii: true, cells: false, rate: 120 });

add(atoms, (p, i) => {
  p.x = corner * (i % columns + 0.5) / columns;
  p.y = corner * (Math.floor(i / columns) + 0.5) / columns;
  const heading = 2 * Math.PI * random();
  p.vx = Math.SQRT2 * Math.cos(heading);
  p.vy = Math.SQRT2 * Math.sin(heading);
});

force('weight', p => { p.fy -= params.gravity * p.mass; });
// A long contact time keeps a cold, dense pile cheap.
use('hard-spheres', { restitution: () => params.restitution, contactTime: 0.05 });

// Once the gas is even, the corner holds its share of the area: 13%.
every('watch', 10, () => {
  record('share in the corner', total(p => p.x < corner && p.y < corner) / world.count);
  record('temperature', measure().temperature);
});
