// Links that break, in an open 3D box, with pinned particles and the Langevin thermostat.
const side = 12;
world({ size: [side, side, 4], dt: 0.01, seed: 5 });
add(side * side, (p, i) => Object.assign(p, { x: i % side, y: Math.floor(i / side), z: 2, mass: i < side ? Infinity : 1 }));
for (const p of particles()) {
  if (p.x > 0) link('threads', p, particle(p.id - 1), { k: 100 + 50 * random(), limit: 1.02 + 0.2 * random() });
  if (p.y > 0) link('threads', p, particle(p.id - side), { k: 120, limit: 1.02 + 0.2 * random() });
}
const ball = obstacle('ball', { center: [6, 7, -0.6], radius: 2, velocity: [0, 0, 5] });
potential('stretch', { links: 'threads' }, (r, p, q, thread) => 0.5 * thread.k * (r - thread.rest) ** 2);
pairForce('friction', { links: 'threads' }, (r, p, q) => { p.fz += 0.5 * (q.vz - p.vz); });
eachPair('tear', { links: 'threads' }, (r, p, q, thread) => { if (r > thread.limit) thread.remove(); });
move();
use('langevin', { temperature: 0.2, damping: 1 });
step(20);
particle(80).remove();
step(20);
state.results = [ball.impulse, links('threads').map(({ a, b }) => [a.id, b.id])];
