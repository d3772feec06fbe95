// The checker must refuse each line that follows a mark, and must take all the others.

// @ts-expect-error a misspelt option
world({ size: [10, 10], egdes: 'wrap' });
// @ts-expect-error an unknown word
world({ size: [10, 10], edges: 'periodic' });
// @ts-expect-error a read-only property
world.time = 0;
// @ts-expect-error a string for a number
add({ x: '1' });
// @ts-expect-error neither range nor links
repel('push', {}, r => 1 - r);
// @ts-expect-error both range and links
repel('push', { range: 1, links: 'rope' }, r => 1 - r);
// @ts-expect-error another stage's option
repel('push', { range: 1, shift: true }, r => 1 - r);
// @ts-expect-error a law that gives nothing
repel('push', { range: 1 }, r => { print(r); });
// @ts-expect-error a neighbour is read-only
eachPair('infect', { range: 1 }, (r, p, q) => { q.type = 1; });
// @ts-expect-error an action writes no force
each('fall', p => { p.fy -= 1; });
// @ts-expect-error a force writes no velocity
force('fall', p => { p.vy -= 1; });
// @ts-expect-error a misspelt member
print(measure().temprature);
// @ts-expect-error a behaviour's required option
use('langevin', { temperature: 1 });
// @ts-expect-error a behaviour's misspelt option
use('lennard-jones', { cutoff: 3 });
// @ts-expect-error half of each shape
obstacle('rock', { center: [1, 1], max: [2, 2] });
// @ts-expect-error a mesh with no triangles
obstacle('hopper', { mesh: { vertices: [[0, 0, 0]] } });
// @ts-expect-error a load can only be read
obstacle('bowl', { path: [[0, 1], [1, 0], [2, 1]] }).force = [0, 0];
// @ts-expect-error scripts have no browser
setTimeout(step, 1); // eslint-disable-line no-undef

force('field', { after: 'push' }, p => { p.fx += p.charge; p.charged = p.charge > 0; });
use('breeze', { strength: 2 }).anything();
add({ ...particle(1), charge: true });
