// A silo from STL files drains through round holes, by Beverloo's law W = C·ρ·√g·(D − k·d)^2.5. What leaves comes back at the top.
include('report.js');

// The files are in millimetres, and the grains are 10 mm across. The law needs a hole wider than some 6 grains, below which
// arches form, in a silo that is at least 2.5 holes wide and filled 2 holes deep.
const folder = param('folder', '.');
const HOLES = [10, 8.5, 7];
const RADIUS = 12.5, FILLED = 25, GAP = 3, HEIGHT = 34;

world({ size: [26, 26, HEIGHT], origin: [-13, -13, -GAP], edges: ['open', 'open', 'wrap'], dt: 0.007 });
lattice({ kind: 'bcc', spacing: 1.22, min: [-RADIUS, -RADIUS, 0.5], max: [RADIUS, RADIUS, FILLED] }, p => { p.radius = 0.47 + 0.06 * random(); });
for (const p of particles()) if (Math.hypot(p.x, p.y) > RADIUS - 0.6) p.remove();
thermalize(0.2);
use('granular', { model: 'hooke', stiffness: 1000, restitution: 0.5, friction: 0.5 });
force('weight', p => { p.fz -= 1; });
move();

const passed = () => total(p => -Math.floor((unwrapped(p)[2] + 1) / HEIGHT));
const bulkDensity = () => total(p => Math.hypot(p.x, p.y) < 10 && p.z > 6 && p.z < 16) / (10 * Math.PI * 10 ** 2);

// Each hole takes over the flow of the one before. The first waits for the grains to settle, and a slower flow is watched longer.
function drain(hole, i) {
  obstacle('silo', { mesh: `${folder}/silo-${10 * hole}.stl`, scale: 0.1, hard: false });
  step(i ? 600 : 1400);
  const before = passed(), began = world.time;
  let density = 0;
  for (let sample = 0; sample < 10; sample++) {
    step(120 + 60 * i);
    density += bulkDensity() / 10;
  }
  return (passed() - before) / (world.time - began) / density;
}

const rates = HOLES.map(drain);
const beverloo = hole => 0.58 * (hole - 1.4) ** 2.5;
const source = 'Beverloo, C = 0.58 and k = 1.4';
HOLES.forEach((hole, i) => check({
  name: `Flow through a hole of ${hole} grains, W/(ρ√g)`, measured: rates[i], expected: beverloo(hole), tolerance: 0.15 * beverloo(hole), source,
}));
const exponent = Math.log(rates[2] / rates[0]) / Math.log((HOLES[2] - 1.4) / (HOLES[0] - 1.4));
check({ name: 'The power of D − k·d in the flow', measured: exponent, expected: 2.5, tolerance: 0.2, source });
