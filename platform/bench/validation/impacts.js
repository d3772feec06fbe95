// Single contacts of the plugin granular against theory. The oblique impacts follow tests 4, 6 and 7 of Chung and Ooi.
include('report.js');

const ALUMINA = { youngs: 3.8e11, poisson: 0.23 };
const radius = 0.0025, mass = 4000 * 4 / 3 * Math.PI * radius ** 3, speed = 3.9;
const modulus = ALUMINA.youngs / (2 * (1 - ALUMINA.poisson ** 2));
const hertzTime = (m, r, v) => 2.868 * (m * m / (r * modulus * modulus * v)) ** 0.2;
const duration = hertzTime(mass / 2, radius / 2, speed);

// The floor is at z = 0, and grains that are added in a row along y do not meet.
function start(options, dt) {
  world({ size: [100 * radius, 100 * radius, 100 * radius], edges: ['wrap', 'wrap', 'wall'], dt });
  use('granular', options);
  move();
}
const grain = (row, values) => add({ x: 50 * radius, y: 4 * radius * (row + 1), z: radius, radius, mass, ...values });
const headOn = (row, omegay = 0) => [1, -1].map(side =>
  grain(row, { z: (50 + side) * radius, vz: -side * speed / 2, omegay: side * omegay }));
const checkShare = (share, name, measured, expected, source) =>
  check({ name, measured, expected, tolerance: share * Math.abs(expected), source });

start(ALUMINA, 1.3e-8);
const [upper] = headOn(0);
const forces = Array.from({ length: 600 }, () => { step(); return upper.fz; });
const deepest = (15 * (mass / 2) * speed ** 2 / (16 * modulus * Math.sqrt(radius / 2))) ** 0.4;
checkShare(0.01, 'Hertz contact time (µs)', 1e6 * world.dt * forces.filter(force => force > 0).length, 1e6 * duration, 'Hertz');
checkShare(0.01, 'Hertz peak force (N)', Math.max(...forces), 4 / 3 * modulus * Math.sqrt(radius / 2) * deepest ** 1.5, 'Hertz');

const HOOKE = { model: 'hooke', stiffness: mass / 2 * (Math.PI / duration) ** 2 };
for (const [model, options] of [['hertz', ALUMINA], ['hooke', HOOKE]]) {
  const misses = { pair: 0, wall: 0 };
  for (let tenths = 1; tenths <= 10; tenths++) {
    const restitution = tenths / 10;
    start({ ...options, restitution }, duration / 200);
    const [a, b] = headOn(0);
    const dropped = grain(1, { vz: -speed });
    step(800);
    misses.pair = Math.max(misses.pair, Math.abs((a.vz - b.vz) / speed - restitution));
    misses.wall = Math.max(misses.wall, Math.abs(dropped.vz / speed - restitution));
  }
  for (const [partner, measured] of Object.entries(misses)) {
    const name = `Restitution from 0.1 to 1, ${model}, ${partner}: largest error`;
    check({ name, measured, expected: 0, tolerance: 0.01, source: 'the value asked for' });
  }
}

// From about 29° on, the sphere slides throughout, and the impulses of a rigid body hold.
const friction = 0.092, rigid = 'Chung and Ooi 2011, rigid body';
start({ ...ALUMINA, restitution: 0.98, friction }, duration / 500);
const degrees = Array.from({ length: 17 }, (_, i) => 5 * (i + 1));
const angles = degrees.map(angle => angle * Math.PI / 180);
const oblique = angles.map((angle, i) => grain(i, { vx: speed * Math.sin(angle), vz: -speed * Math.cos(angle) }));
step(1500);
const kept = oblique.map((p, i) => [degrees[i], p.vx / (speed * Math.sin(angles[i]))]);
const sliding = angles.map((angle, i) => [degrees[i], 1 - 1.98 * friction / Math.tan(angle)]);
for (const i of [5, 8, 11, 14]) {
  const spin = 2.5 * 1.98 * friction * speed * Math.cos(angles[i]) / radius;
  checkShare(0.005, `Impact at ${degrees[i]}°: tangential restitution`, kept[i][1], sliding[i][1], rigid);
  checkShare(0.01, `Impact at ${degrees[i]}°: spin (rad/s)`, oblique[i].omegay, spin, rigid);
}
plot({
  file: 'oblique-impact', title: 'An alumina sphere hits a plane', x: 'angle from the normal (°)', y: 'tangential restitution',
  series: [{ name: 'sliding throughout', points: sliding.slice(4), style: 'line' }, { name: 'mote', points: kept, style: 'dots' }],
});

start({ ...ALUMINA, restitution: 0.5, friction: 0.4 }, duration / 500);
const spinning = grain(0, { vz: -speed, omegay: 5 * speed / radius });
const [geared] = headOn(1, 1000);
step(1500);
checkShare(0.01, 'A spinning sphere on a plane: tangential speed (m/s)', spinning.vx, 0.4 * 1.5 * speed, rigid);
checkShare(1e-6, 'Two spheres with opposite spins: spin (rad/s)', geared.omegay, 1000, rigid);

// A soft ball, so that it stops sliding within few steps.
const SOFT = { youngs: 1e7, poisson: 0.3 }, gravity = 9.81;
const softModulus = SOFT.youngs / (2 * (1 - SOFT.poisson ** 2));
const sunk = (3 * mass * gravity / (4 * softModulus * Math.sqrt(radius))) ** (2 / 3);
function onTheFloor(options, vx) {
  start({ ...SOFT, friction: 0.3, ...options }, 2e-5);
  force('weight', p => { p.fz -= gravity * p.mass; });
  return grain(0, { z: radius - sunk, vx });
}
const ball = onTheFloor({ restitution: 0.5 }, 0.5);
step(4000);
checkShare(0.002, 'A sliding ball ends up rolling: share of its speed', ball.vx / 0.5, 5 / 7, '5/7');

// Nudged too gently to slide, it rocks on the tangential spring, for which its mass counts as 2/7.
const rocking = onTheFloor({}, 1e-5);
const slips = Array.from({ length: 2000 }, () => { step(); return rocking.vx - 5 / 7 * 1e-5; });
const turns = slips.flatMap((slip, i) => (slip * slips[i + 1] < 0 ? [i] : []));
const mindlin = 2 * SOFT.youngs / ((1 + SOFT.poisson) * (2 - SOFT.poisson)) * Math.sqrt(radius * sunk);
const halfPeriod = world.dt * (turns.at(-1) - turns[0]) / (turns.length - 1);
checkShare(0.01, 'Tangential stiffness (N/m)', 2 / 7 * mass * (Math.PI / halfPeriod) ** 2, mindlin, 'Mindlin');
