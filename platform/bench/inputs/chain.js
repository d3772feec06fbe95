// A melt of 320 chains of 100 beads (Kremer and Grest 1990) in a Langevin bath. The file is from Debian's lammps-examples.
param('size', 0); // It has only one.
load('/usr/share/lammps/examples/COUPLE/multiple/data.chain');
world.dt = 0.012;

const core = r => 4 * (r ** -12 - r ** -6) + 1;
potential('beads', { range: 1.12, exclude: 'bonds' }, core);
potential('fene', { links: 'bonds' }, r => -15 * 1.5 ** 2 * Math.log(1 - (r / 1.5) ** 2) + (r < 2 ** (1 / 6) ? core(r) : 0));
move();
use('langevin', { temperature: 1, damping: 10 });
