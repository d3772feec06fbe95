// Verlet in a periodic 3D box: potentials by type and with exp, a thermostat, and a box that changes.
world({ size: [7.5, 7.5, 7.5], edges: 'wrap', dt: 0.005, seed: 2 });
lattice({ kind: 'bcc', spacing: 1.5 }, (p, i) => { p.type = i % 2; p.mass = 1 + p.type; });
thermalize(4);
use('lennard-jones', { epsilon: [1, 0.6], sigma: [1, 0.9], tail: true });
potential('screened', { range: 2, shift: true }, r => 2 * Math.exp(-1.5 * r) / r);
move();
use('nose-hoover', { temperature: 2, damping: 0.2 });
const msd = use('msd');
step(30);
world.size = [7.7, 7.6, 7.5];
step(10);
state.results = [msd.result(), particles().map(p => unwrapped(p))];
