// Writes the starting state of chute.js and chute.lmp: a column of 2,000 grains that has flowed for a while, 16 times over.
const [LENGTH, WIDTH, DEPTH, COPIES] = [10, 5, 37, 4];
const SURFACE_SPEED = 10.5;
world({ size: [LENGTH, WIDTH, DEPTH], edges: ['wrap', 'wrap', 'wall'], dt: 0.02 });

// A rough bed whose gaps no grain can pass, and a random packing above it.
for (let x = 0.5; x < LENGTH; x++) {
  for (let y = 0.5; y < WIDTH; y++) add({ x, y, z: 0.9 * random(), type: 1, mass: Infinity });
}
add(2000 - world.count, p => { p.x = LENGTH * random(); p.y = WIDTH * random(); p.z = 1.2 + (DEPTH - 1.2) * random(); });
repel('spread', { range: 1.01 }, r => 100 * (1.01 - r));
force('drag', p => { p.fx -= 2 * p.vx; p.fy -= 2 * p.vy; p.fz -= 2 * p.vz; });
move();
step(1000);
stage('spread').remove();
stage('drag').remove();

// Bagnold's profile is close to the steady flow.
for (const p of particles()) p.vx = p.type === 1 ? 0 : SURFACE_SPEED * (1 - (1 - p.z / DEPTH) ** 1.5);
Object.assign(world, { size: [LENGTH, WIDTH, DEPTH + 8], edges: ['wrap', 'wrap', 'open'], dt: 0.0004 });
include('chute-law.js');
step(25000);
world.dt = 0.0001;
step(2000);

const sample = particles().map(p => ({ ...p, mass: 1 }));
world({ size: [COPIES * LENGTH, COPIES * WIDTH, DEPTH + 8] });
['omegax', 'omegay', 'omegaz'].forEach(name => field(name));
for (let copy = 0; copy < COPIES * COPIES; copy++) {
  const dx = LENGTH * (copy % COPIES), dy = WIDTH * Math.floor(copy / COPIES);
  for (const grain of sample) add({ ...grain, x: grain.x + dx, y: grain.y + dy });
}
save('../target/chute.data');
