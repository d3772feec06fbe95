// Verlet with random pair forces and a field that one force fills for the next, while the script changes the world.
world({ size: [14, 12], edges: ['wrap', 'wall'], bounce: 0.7, dt: 0.02, seed: 3 });
param('noise', 3);
field('density');
lattice({ kind: 'hex', spacing: 0.8 });
thermalize(2);
pairForce('density', { range: 1.4, reset: { density: 0 } }, (r, p) => { p.density += (1 - r / 1.4) ** 2; });
repel('pressure', { range: 1.4 }, (r, p, q) => 4 * (p.density + q.density) * (1.4 - r));
pairForce('dissipation', { range: 1, virial: true }, (r, p, q) => {
  const [x, y] = [(p.x - q.x) / r, (p.y - q.y) / r];
  const push = (1 - r) * (params.noise * gaussian() - 2 * (1 - r) * (x * (p.vx - q.vx) + y * (p.vy - q.vy)));
  p.fx += push * x;
  p.fy += push * y;
});
force('stir', p => { p.fx += Math.sin(p.y) + random() - 0.5; p.fy += Math.cos(p.x) * Math.log(1 + p.density); });
move();
step(10);
params.noise = 5;
step(10);
add({ x: 7.1, y: 6.1, vx: 3 });
particle(17).remove();
step(10);
