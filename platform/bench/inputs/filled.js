// Two million particles, half from a lattice and half from add(n).
const side = 1000;
world({ size: [side, side], edges: 'wrap' });
lattice({ kind: 'square', spacing: 1 });
add(side * side, p => { p.x = side * random(); p.y = side * random(); });
thermalize(1);
move();
