// A Lennard-Jones liquid of 4·size³ atoms, from an fcc crystal at density 0.8442 and temperature 1.44.
const spacing = Math.cbrt(4 / 0.8442);
const side = param('size', 20) * spacing;
world({ size: [side, side, side], edges: 'wrap', dt: 0.005 });
lattice({ kind: 'fcc', spacing });
thermalize(1.44);

potential('lj', { range: 2.5 }, r => 4 * (r ** -12 - r ** -6));
move();
