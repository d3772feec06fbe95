// An integrator from a plugin: hard discs of two sizes.
world({ size: [15, 15], edges: ['wrap', 'wall'], dt: 0.2, seed: 9 });
lattice({ kind: 'square', spacing: 1.5 }, (p, i) => { p.radius = i % 2 ? 0.3 : 0.6; p.mass = 1 + i % 2; });
thermalize(1);
const gas = use('hard-spheres', { restitution: 0.9 });
step(20);
state.results = gas.collisions();
