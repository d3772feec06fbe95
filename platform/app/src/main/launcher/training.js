// The launcher runs this once after a build, to learn which classes to keep ready for a quick start.
const SPACING = Math.cbrt(4.8);
world({ size: [6 * SPACING, 6 * SPACING, 6 * SPACING], edges: 'wrap', dt: 0.005 });
lattice({ kind: 'fcc', spacing: SPACING });
thermalize(1);
potential('law', { range: 2.5 }, r => r ** -12 - r ** -6);
move();
step(30);

world({ size: [20, 20], edges: 'wrap' });
const ground = grid('ground', { cell: 1 });
add(60, (p, i) => { p.x = 20 * random(); p.y = 20 * random(); p.type = i % 2; });
each('turn', { order: 'random', of: 0 }, p => {
  for (const q of near(p, 2).filter(other => other.type === 1)) p.x += offset(p, q)[0] / 8;
  if (ground.at(p) > 1) add({ ...p });
  ground.add(p, 1);
  if (random() < 0.1) p.remove();
});
eachCell('fade', ground, value => value / 2);
step(3);
print(total(p => p.type));

world({ size: [9, 9, 9], edges: ['wrap', 'wrap', 'wall'] });
lattice({ kind: 'cubic', spacing: 1 }, p => { p.radius = 0.51; });
link('bonds', particle(1), particle(2));
potential('bond', { links: 'bonds' }, r => (r - 1) ** 2);
pairForce('touch', { range: 'contact', exclude: 'bonds', memory: { age: 0 } }, (r, p, q, pair) => { p.fx += ++pair.age * 1e-6; });
use('langevin', { temperature: 1, damping: 1 });
move();
step(3);

world({ size: [12, 12], edges: ['wrap', 'open'], integrator: 'heun', steps: 50 });
param('stiffness', 100, { min: 0, max: 1000 });
field('age');
lattice({ kind: 'hex', spacing: 1.1 });
thermalize(0.5);

spawn('source', { perStep: 0.5 }, p => { p.x = 12 * random(); p.y = 12 + gaussian(); });
repel('contact', { range: 1 }, r => params.stiffness * (1 - r));
potential('well', { range: 2, shift: true }, r => -Math.exp(-r * r));
force('drag', p => { p.fx -= p.vx; p.fy -= p.vy; });
move();
each('ageing', p => { if (p.age < 1) p.age += world.dt; });
cull('escaped', outside);
every('report', 25, () => {
  record('energy', measure().energy);
  print(`step ${world.step}`, JSON.stringify(particles().slice(0, 2).map(p => p.x.toFixed(2))));
});
