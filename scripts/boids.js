// Flocks from three rules and a speed limit: keep apart, fly alike, and stay together.
// Colour shows who flies east or west. The sky grows with count, so try --set count=100000.
const count = param('count', 4000);
param('separation', 6, { min: 0, max: 20 });
param('alignment', 3, { min: 0, max: 10 });
param('cohesion', 0.6, { min: 0, max: 5 });
param('topSpeed', 2, { min: 0.5, max: 5 });

const sight = 2;
const elbowRoom = 1;
const height = Math.sqrt(2 * count);
world({ size: [1.5 * height, height], edges: 'wrap', dt: 0.03, integrator: 'euler', steps: 2000 });
field('seen');
view({ color: 'vx', range: [-2, 2], cells: false });

add(count, p => {
  p.x = world.size[0] * random();
  p.y = world.size[1] * random();
  p.vx = gaussian();
  p.vy = gaussian();
});

// Cohesion and alignment steer towards the neighbours' average position and velocity.
pairForce('follow', { range: sight, reset: { seen: 0 } }, (r, p, q) => {
  p.fx += params.cohesion * (q.x - p.x) + params.alignment * (q.vx - p.vx);
  p.fy += params.cohesion * (q.y - p.y) + params.alignment * (q.vy - p.vy);
  p.seen += 1;
});
force('average', p => {
  p.fx /= Math.max(1, p.seen);
  p.fy /= Math.max(1, p.seen);
});

// Separation comes after the averaging, so that it grows with the crush.
repel('separate', { range: elbowRoom }, r => params.separation * (elbowRoom - r));
move();

// A boid can neither race nor hover.
each('limit', p => {
  const speed = Math.hypot(p.vx, p.vy);
  if (speed === 0) return;
  const allowed = Math.min(Math.max(speed, 0.7 * params.topSpeed), params.topSpeed);
  p.vx *= allowed / speed;
  p.vy *= allowed / speed;
});

// Near 0 in a muddle, and 1 when all fly the same way.
every('order', 20, () => {
  const flow = Math.hypot(total(p => p.vx), total(p => p.vy));
  record('order', flow / total(p => Math.hypot(p.vx, p.vy)));
});
