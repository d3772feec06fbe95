// Times saving and loading a moving scene of size² particles, in the format of a file's extension.
const file = param('file', 'scene.mote');
include('soft2d.js');
step(20);

function timed(work) {
  const began = performance.now();
  work();
  return (performance.now() - began) / 1000;
}

const { count, size } = world;
const saving = timed(() => save(file));
world({ size, edges: 'wrap' });
const loading = timed(() => load(file));
if (world.count !== count) throw new Error(`${world.count} particles came back, not ${count}`);
print(`timed ${saving} ${loading} ${count}`);
