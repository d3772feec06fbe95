// A piston squeezes a gas to half its area and lets it back, and the temperature follows the adiabat.
// Push fast, and the gas ends up hotter than it began.
const atoms = param('atoms', 600);
param('speed', 0.2, { min: 0.05, max: 3 });
param('stiffness', 200, { min: 0, max: 400 }); // At 0 atoms never meet, and only vx heats up.

const height = Math.sqrt(10 * atoms);
const length = 2 * height;
world({ size: [length + 4, height], edges: 'wall', dt: 0.015, steps: 52000 });
view({ color: 'speed', range: [0, 4], radii: true, cells: false, rate: 1500 });

const columns = Math.ceil(Math.sqrt(2 * atoms));
add(atoms, (p, i) => {
  p.x = (length - 1) * (i % columns + 0.5) / columns;
  p.y = height * (Math.floor(i / columns) + 0.5) / Math.ceil(atoms / columns);
});
thermalize(1);

const piston = obstacle('piston', { min: [length, -1], max: [length + 3, height + 1] });
repel('collide', { range: 'contact' }, (r, p, q) => params.stiffness * (p.radius + q.radius - r));
move();

// In two dimensions an adiabat keeps temperature × free area constant.
// The area that is not free is van der Waals's: twice what the atoms cover.
const covered = total(p => Math.PI * p.radius ** 2);
const freeArea = x => x * height - 2 * covered;

state.direction = -1;
every('drive', 50, () => {
  const [x] = piston.min;
  if (x <= length / 2) state.direction = 1;
  if (x >= length && state.direction > 0) state.direction = 0;
  piston.velocity = [state.direction * params.speed, 0];
  record('temperature', measure().temperature);
  record('adiabat', freeArea(length) / freeArea(x));
});
