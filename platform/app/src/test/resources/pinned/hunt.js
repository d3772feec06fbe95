// Euler with open edges: births, deaths, matched pairs, and queries between the steps.
world({ size: [20, 20], dt: 0.1, integrator: 'euler', seed: 6 });
field('food', 1);
field('crowd');
const scatter = (p, i) => { p.x = 20 * random(); p.y = 20 * random(); p.vx = gaussian(); p.vy = gaussian(); p.type = i % 4 === 0; };
add(300, scatter);
spawn('arrive', { perStep: 2.5 }, scatter);
eachPair('crowd', { range: 1.5, reset: { crowd: 0 } }, (r, p, q) => { if (p.type === q.type) p.crowd += 1; });
match('eat', { range: 0.6, where: (r, p, q) => p.type > q.type }, (r, p, q) => {
  if (p.type === 0) p.remove();
  else p.food += q.food;
});
each('breed', p => { if (p.crowd < 5 && random() < 0.05) add({ x: p.x + 0.1, y: p.y, vx: gaussian(), type: p.type }); });
pairForce('chase', { range: 2 }, (r, p, q) => { if (p.type > q.type) { p.fx += (q.x - p.x) / r; p.fy += (q.y - p.y) / r; } });
move();
cull('escaped', outside);

const ids = found => found.map(p => p.id);
state.results = [];
every('look', 5, () => {
  const [hunter] = nearest([10, 10], { where: q => q.type === 1 });
  hunter.vx += 1;
  const hit = raycast([0, 9], [1, 0.1]);
  state.results.push([ids(near(hunter, 2)), ids(within([2, 2], [6, 6])), hit.particle.id, hit.distance, pairs(0.3), total(p => p.food)]);
});
step(25);
