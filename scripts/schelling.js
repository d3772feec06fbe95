// People with too few neighbours of their own group move to a random vacant home, and the groups drift apart.
// This is the large Schelling model of the ABM comparison. The small one has size=40, count=1000, radius=1 and wanted=3.
const size = param('size', 100);
const count = param('count', 8000);
const radius = param('radius', 2);
param('wanted', 8, { min: 0, max: 24, step: 1 });
if (count >= size * size) throw new Error('count must leave a home vacant');

world({ size: [size, size], steps: 20 });
view({ color: 'type', radii: true, cells: false, rate: 2 });
field('happy');
const homes = grid('homes', { cell: 1, initial: -1 }); // The type of each cell's resident, or -1 if it is vacant.

function settle(p) {
  do [p.x, p.y] = [Math.floor(size * random()) + 0.5, Math.floor(size * random()) + 0.5];
  while (homes.at(p) >= 0);
  homes.set(p, p.type);
}
add(count, (p, i) => { p.type = i % 2; settle(p); });

each('choose', { order: 'random' }, p => {
  const home = [p.x, p.y];
  let alike = -1; // The loops count p too.
  for (let y = Math.max(p.y - radius, 0.5); y <= Math.min(p.y + radius, size); y++)
    for (let x = Math.max(p.x - radius, 0.5); x <= Math.min(p.x + radius, size); x++)
      if (homes.at([x, y]) === p.type) alike++;
  p.happy = alike >= params.wanted;
  if (!p.happy) { settle(p); homes.set(home, -1); }
});

every('census', 1, () => record('happy', total(p => p.happy) / world.count));
