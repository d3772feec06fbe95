// A copper crystal of 4·size³ atoms that starts at 1,600 K, in eV, Å and picoseconds. The file is from Debian's lammps-data.
const KELVIN = 8.617343e-5;
const side = param('size', 20) * 3.615;
world({ size: [side, side, side], edges: 'wrap', dt: 0.005 });
state.units = { temperature: KELVIN, pressure: 1 / 160.21765 }; // K and GPa
const { masses } = use('eam', { file: '/usr/share/lammps/potentials/Cu_u3.eam' });
lattice({ kind: 'fcc', spacing: 3.615 }, p => { p.mass = masses[0] * 1.0364269e-4; });
thermalize(1600 * KELVIN);
move();
