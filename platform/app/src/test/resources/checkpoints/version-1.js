// version-1.mote is this scene after 30 steps. Both stay as they are for good.
world({ size: [20, 10], origin: [0, -5], edges: ['wrap', 'wall'], bounce: 0.5, cell: 2, seed: 7 });
param('stiffness', 50, { min: 0, max: 100 });
param('label', 'none');
param('calm', false);
field('age');

add(40, (p, i) => { p.x = i % 10 * 1.1; p.y = Math.floor(i / 10) - 2; p.type = i % 3; });
thermalize(1);
for (let id = 1; id < 10; id++) link('chain', particle(id), particle(id + 1), { k: id });
const ball = obstacle('ball', { center: [15, 0], radius: 1, velocity: [0.5, 0] });
obstacle('shelf', { from: [12, 3], to: [14, 4], friction: 0.2 });
obstacle('block', { min: [16, -4], max: [17, -3] });
state.ticks = [];

spawn('rain', { perStep: 0.4 }, p => { p.x = 20 * random(); p.y = 4.5; });
each('idle', p => { p.age += 1; });
repel('contact', { range: 1 }, r => params.stiffness * (1 - r));
repel('springs', { links: 'chain' }, (r, p, q, spring) => spring.k * (spring.rest - r));
move();
use('nose-hoover', { temperature: 1, damping: 0.5 });
every('tick', 10, () => {
  state.ticks.push(world.step);
  params.label = `tick ${world.step}`;
  params.calm = true;
  stage('idle').enabled = false;
  record('count', world.count);
  record('ball', ball.center[0]);
});
