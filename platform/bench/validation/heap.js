// A ridge of grains that is too steep slumps to its angle of repose, on a rough table whose edges let the rest fall off.
include('report.js');

const HALF = 12, THICKNESS = 4;

// The centroid of a triangle is a third of the way up, and that of each half a third of the way out.
const angle = () => Math.atan(total(p => (p.type ? 0 : p.z - 0.5)) / total(p => (p.type ? 0 : Math.abs(p.x)))) * 180 / Math.PI;

function heap(rolling) {
  world({ size: [2 * HALF, THICKNESS, 2 * HALF], origin: [-HALF, 0, 0], edges: ['open', 'wrap', 'open'], dt: 0.005 });
  lattice({ kind: 'cubic', spacing: 1 }, p => {
    p.type = p.z < 1 ? 1 : 0;
    p.mass = p.type ? Infinity : 1;
    p.radius = 0.4 + 0.1 * random();
    p.z -= p.type ? 0.3 + 0.4 * random() : 0;
    p.vx = p.type ? 0 : random() - 0.5;
    p.vy = p.type ? 0 : random() - 0.5;
  });
  use('granular', { youngs: 4e4, restitution: 0.4, friction: 0.5, rolling });
  force('weight', p => { p.fz -= 1; });
  cull('outside', p => p.z < -1 || p.z > 1.4 * (HALF - Math.abs(p.x)) + 2);
  move();
  step(SETTLING);
  const settled = angle();
  step(WATCHING);
  const name = `Heap of ${settled.toFixed(1)}° with rolling ${rolling}: creep in ${WATCHING * world.dt} units of time (°)`;
  check({ name, measured: settled - angle(), expected: 0, tolerance: 0.05, source: 'a heap at rest' });
  return [rolling, settled];
}

const SETTLING = 24000, WATCHING = 16000;
const angles = [0, 0.1, 0.3].map(heap);
const rises = angles.slice(1).map(([, degrees], i) => degrees - angles[i][1]);
check({
  name: 'Heaps that are not 2° steeper than the one with less rolling friction',
  measured: rises.filter(rise => !(rise > 2)).length, expected: 0, tolerance: 0, source: 'rolling friction steepens a heap',
});
