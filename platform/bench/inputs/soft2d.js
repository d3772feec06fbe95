// size² soft discs, from a square lattice at density 1.2 and temperature 1.
const spacing = 1 / Math.sqrt(1.2);
const side = param('size', 500) * spacing;
world({ size: [side, side], edges: 'wrap', dt: 0.005 });
lattice({ kind: 'square', spacing });
thermalize(1);

repel('contact', { range: 1 }, r => 100 * (1 - r));
move();
