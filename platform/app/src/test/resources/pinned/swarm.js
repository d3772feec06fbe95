// A move of the script's own, on an axis of each kind, with a table by type and a range that changes.
world({ size: [8, 8, 8], edges: ['wrap', 'wall', 'open'], cell: 2, dt: 0.05, seed: 7 });
const attraction = [[1, -2, 0.5], [2, 1, -1], [-0.5, 1, 2]];
add(200, (p, i) => Object.assign(p, { x: 8 * random(), y: 8 * random(), z: 8 * random(), type: i % 3 }));
repel('affinity', { range: () => 1.5 + world.step / 40 }, (r, p, q) => (r < 0.5 ? 4 - 8 * r : -attraction[p.type][q.type] / (1 + r)));
move((p, dt) => { p.x += (p.fx + gaussian()) * dt; p.y += p.fy * dt; p.z += Math.min(p.fz, 2) * dt; });
step(20);
