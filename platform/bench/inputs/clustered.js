// About size² soft discs. Nine tenths are penned, as dense as in soft2d, in a square that is a tenth of the box.
const spacing = 1 / Math.sqrt(1.2);
const pen = Math.round(param('size', 500) * Math.sqrt(0.9)) * spacing;
const side = pen * Math.sqrt(10);
const low = side / 8, high = low + pen; // Off centre, so that halving the box does not halve the work.
const inPen = p => p.x >= low && p.x < high && p.y >= low && p.y < high;

world({ size: [side, side], edges: 'wrap', dt: 0.005 });
lattice({ kind: 'square', spacing: 9 * spacing });
for (const p of particles().filter(inPen)) p.remove();
lattice({ kind: 'square', spacing, min: [low, low], max: [high, high] }, p => { p.type = 1; });
thermalize(1);

repel('contact', { range: 1 }, r => 100 * (1 - r));
const backInside = x => Math.min(Math.max(x, low + 0.5), high - 0.5) - x;
force('fence', p => { p.fx += 100 * p.type * backInside(p.x); p.fy += 100 * p.type * backInside(p.y); });
move();
