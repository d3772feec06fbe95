// 4·size³ grains of diameter 1 that do not spin, with a spring, a dashpot and sliding friction.
const spacing = Math.cbrt(4 / 1.2);
const side = param('size', 20) * spacing;
world({ size: [side, side, side], edges: 'wrap', dt: 0.002 });
lattice({ kind: 'fcc', spacing });
thermalize(1);

const stiffness = 2000, damping = 2, friction = 0.5;
pairForce('contact', { range: 1, virial: true }, (r, p, q) => {
  const inverse = 1 / r;
  const nx = (p.x - q.x) * inverse, ny = (p.y - q.y) * inverse, nz = (p.z - q.z) * inverse;
  const vx = p.vx - q.vx, vy = p.vy - q.vy, vz = p.vz - q.vz;
  const parting = vx * nx + vy * ny + vz * nz;
  const push = stiffness * (1 - r) - damping * parting;
  const sx = vx - parting * nx, sy = vy - parting * ny, sz = vz - parting * nz;
  const sliding = Math.sqrt(sx * sx + sy * sy + sz * sz);
  const drag = sliding > 0 ? Math.min(damping, friction * Math.abs(push) / sliding) : 0;
  p.fx += push * nx - drag * sx; p.fy += push * ny - drag * sy; p.fz += push * nz - drag * sz;
});
move();

// Left alone they would come to rest during the warm-up, and then never need new lists.
every('shake', 150, () => thermalize(1));
