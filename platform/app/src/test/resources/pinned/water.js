// Stages from the expression builder, which fill hidden fields: a column of liquid that begins to fall.
world({ size: [2, 2], edges: 'wall', dt: 0.001 });
lattice({ kind: 'square', spacing: 0.05, min: [0, 0], max: [0.6, 0.8] });
use('sph', { spacing: 0.05, soundSpeed: 25 });
move();
step(25);
