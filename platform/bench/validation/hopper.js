// Silos from STL files drain through round holes, by Beverloo's law W = C·ρ·√g·(D − k·d)^2.5. What leaves comes back at the top.
include('report.js');

// The files are in millimetres, and the grains are 10 mm across.
const folder = param('folder', '.');
const RADIUS = 8, FILLED = 18, GAP = 3, HEIGHT = 24;

function drain(hole) {
  world({ size: [20, 20, HEIGHT], origin: [-10, -10, -GAP], edges: ['open', 'open', 'wrap'], dt: 0.003 });
  obstacle('silo', { mesh: `${folder}/silo-${10 * hole}.stl`, scale: 0.1, hard: false });
  lattice({ kind: 'bcc', spacing: 1.22, min: [-RADIUS, -RADIUS, 0.5], max: [RADIUS, RADIUS, FILLED] }, p => { p.radius = 0.47 + 0.06 * random(); });
  for (const p of particles()) if (Math.hypot(p.x, p.y) > RADIUS - 0.6) p.remove();
  thermalize(0.2);
  use('granular', { model: 'hooke', stiffness: 4000, restitution: 0.5, friction: 0.5 });
  force('weight', p => { p.fz -= 1; });
  move();
  step(3000);

  const passed = () => total(p => -Math.floor((unwrapped(p)[2] + 1) / HEIGHT));
  const before = passed(), began = world.time;
  let density = 0;
  for (let sample = 0; sample < 20; sample++) {
    step(300);
    density += total(p => Math.hypot(p.x, p.y) < RADIUS - 2 && p.z > 5 && p.z < 11) / (6 * Math.PI * (RADIUS - 2) ** 2) / 20;
  }
  return (passed() - before) / (world.time - began) / density;
}

const holes = [5, 6.5, 8];
const rates = holes.map(drain);
const beverloo = hole => 0.58 * (hole - 1.4) ** 2.5;
const source = 'Beverloo, C = 0.58 and k = 1.4';
holes.forEach((hole, i) => check({
  name: `Flow through a hole of ${hole} grains, W/(ρ√g)`, measured: rates[i], expected: beverloo(hole), tolerance: 0.15 * beverloo(hole), source,
}));
const exponent = Math.log(rates[2] / rates[0]) / Math.log((holes[2] - 1.4) / (holes[0] - 1.4));
check({ name: 'The power of D − k·d in the flow', measured: exponent, expected: 2.5, tolerance: 0.2, source });
