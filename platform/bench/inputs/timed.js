// Times the steps of a scene, once the scene has settled and the JIT has finished.
include(param('scene', 'lj3d.js'));

const warmUntil = performance.now() + 1000 * param('warmUp', 6);
step(100);
const { count, temperature, pressure } = measure(); // To compare with another run at the same step.
const settledHash = hash();
while (performance.now() < warmUntil) step(10);

const steps = param('steps', 1000);
const began = performance.now();
step(steps);
const seconds = (performance.now() - began) / 1000;
const ended = Date.now();
print(`timed ${seconds} ${count} ${temperature} ${pressure}`);
print(`checks ${measure().checks} ended ${ended} hash ${settledHash}`);
