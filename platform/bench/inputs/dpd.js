// 4·size³ beads of dissipative particle dynamics: Groot and Warren's water, at density 3 and temperature 1.
const spacing = Math.cbrt(4 / 3);
const side = param('size', 20) * spacing;
world({ size: [side, side, side], edges: 'wrap', dt: 0.02 });
lattice({ kind: 'fcc', spacing });
thermalize(1);

const friction = 4.5;
const noise = Math.sqrt(2 * friction / world.dt);
pairForce('dpd', { range: 1, virial: true }, (r, p, q) => {
  const dx = p.x - q.x, dy = p.y - q.y, dz = p.z - q.z;
  const parting = (dx * (p.vx - q.vx) + dy * (p.vy - q.vy) + dz * (p.vz - q.vz)) / r;
  const weight = 1 - r;
  const push = weight * (25 - friction * weight * parting + noise * gaussian()) / r;
  p.fx += push * dx; p.fy += push * dy; p.fz += push * dz;
});
move();
