// Heun with contacts of mixed radii, a few of them giants, among walls and each kind of obstacle.
world({ size: [24, 20], edges: 'wall', bounce: 0.4, dt: 0.01, integrator: 'heun', seed: 4 });
lattice({ kind: 'square', spacing: 0.9, min: [0, 4], max: [24, 14] }, (p, i) => {
  Object.assign(p, { radius: [0.25, 0.4, 0.55][i % 3], mass: 1 + i % 3, vx: 2 * gaussian(), vy: -6 });
});
add(3, (p, i) => Object.assign(p, { x: 4 + 7 * i, y: 15 + i, vy: -10, radius: 1.5 + i, mass: 20 }));
const solids = [
  obstacle('ball', { center: [4, 2], radius: 1.5, velocity: [1, 0.5], friction: 0.3 }),
  obstacle('block', { min: [9, 1], max: [13, 3], bounce: 0.2, friction: 0.5 }),
  obstacle('ramp', { from: [15, 3.5], to: [22, 1], bounce: 0.6 }),
];
repel('hertz', { range: 'contact' }, (r, p, q) => 300 * (p.radius + q.radius - r) ** 1.5);
pairForce('damping', { range: 'contact' }, (r, p, q) => { p.fx += q.vx - p.vx; p.fy += q.vy - p.vy; });
force('weight', p => { p.fy -= 10 * p.mass; });
move();
step(50);
state.results = solids.map(solid => solid.impulse);
