// Times the steps of a scene, once the scene has settled and the JIT has finished.
include(param('scene', 'lj3d.js'));

const STRETCH_MILLIS = 500, PATIENCE_MILLIS = 4000, LEAST_GAIN = 1.03;

function rateOfAStretch() {
  const from = performance.now(), firstStep = world.step;
  while (performance.now() - from < STRETCH_MILLIS) step(10);
  return (world.step - firstStep) / (performance.now() - from);
}

// How long the JIT takes depends on the law and the machine, so this waits until the rate stops rising.
function warmUp(leastSeconds) {
  let until = performance.now() + 1000 * leastSeconds;
  let best = 0;
  while (performance.now() < until) {
    const rate = rateOfAStretch();
    if (rate > LEAST_GAIN * best) {
      best = rate;
      until = Math.max(until, performance.now() + PATIENCE_MILLIS);
    }
  }
}

step(100);
const { count, temperature, pressure } = measure(); // To compare with another run at the same step.
const units = state.units ?? { temperature: 1, pressure: 1 };
const settledHash = hash();
warmUp(param('warmUp', 25));

const steps = param('steps', 1000);
const began = performance.now();
step(steps);
const seconds = (performance.now() - began) / 1000;
const ended = Date.now();
print(`timed ${seconds} ${count} ${temperature / units.temperature} ${pressure / units.pressure}`);
print(`checks ${measure().checks} ended ${ended} hash ${settledHash}`);
