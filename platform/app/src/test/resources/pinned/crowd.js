// Enough particles for several threads, and for the vector scans of whole columns.
world({ size: [104, 104], edges: ['wrap', 'wall'], dt: 0.02, seed: 8 });
lattice({ kind: 'square', spacing: 0.9 });
thermalize(6);
repel('contact', { range: 1 }, r => 100 * (1 - r));
force('drag', p => { p.fx -= 0.1 * p.vx; p.fy -= 0.1 * p.vy; });
move();
step(8);
cull('decay', () => random() < 0.002);
spawn('rain', { perStep: 9 }, p => { p.x = 104 * random(); p.y = 104 * random(); });
step(2);
