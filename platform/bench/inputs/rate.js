// Times a gallery script as it stands, over a fixed stretch of its run.
include(`../../../scripts/${param('script', 'boids')}.js`);

step(param('untimed', 400));
const timedFrom = total(p => p.type < 2); // In the skirmish, the higher types are shots.
const timedSteps = param('timed', 300);
const timingBegan = performance.now();
step(timedSteps);
const timedSeconds = (performance.now() - timingBegan) / 1000;
print(`rate ${timedSteps / timedSeconds} ${timedFrom} ${total(p => p.type < 2)}`);
world.steps = world.step;
