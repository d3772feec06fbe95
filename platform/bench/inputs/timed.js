// Times the steps of a scene, once the scene has settled and the JIT has finished.
include(param('scene', 'lj3d.js'));

const warmUntil = performance.now() + 1000 * param('warmUp', 6);
step(200);
const { count, temperature, pressure } = measure(); // To compare with the peer at the same step.
while (performance.now() < warmUntil) step(10);

const steps = param('steps', 1000);
const began = performance.now();
step(steps);
const seconds = (performance.now() - began) / 1000;
print(`timed ${seconds} ${count} ${temperature} ${pressure}`);
