// The Lennard-Jones fluid against NIST, both thermostats against the canonical ensemble, and free diffusion.
include('report.js');
include('averages.js'); /* global checkMean */

const T = 0.85;
const COUNT = 500;

// A compressed liquid from NIST's table of Monte Carlo results. Its pressure is far from 0 and from an ideal gas's.
const NIST = { density: 0.86, energy: -6.0305, energyError: 0.00238, pressure: 1.266, pressureError: 0.0136 };

function fluid(thermostat, damping) {
  const spacing = Math.cbrt(4 / NIST.density);
  world({ size: [5 * spacing, 5 * spacing, 5 * spacing], edges: 'wrap', dt: 0.004 });
  lattice({ kind: 'fcc', spacing });
  thermalize(3);
  use('lennard-jones', { range: 3, tail: true });
  move();
  step(1000); // melts the crystal
  use(thermostat, { temperature: T, damping });
  step(2000);
  const rdf = use('rdf', { range: 4, bins: 80, every: 400 });
  const samples = Array.from({ length: 1000 }, () => {
    step(20);
    return measure();
  });

  const source = `NIST, T = ${T}, density ${NIST.density}`;
  checkMean(`Lennard-Jones fluid, ${thermostat}: energy`, samples.map(m => m.potential / COUNT), NIST.energy, source, NIST.energyError);
  checkMean(`Lennard-Jones fluid, ${thermostat}: pressure`, samples.map(m => m.pressure), NIST.pressure, source, NIST.pressureError);

  // Random kicks warm the centre of mass too.
  const freedom = 3 * (thermostat === 'langevin' ? COUNT : COUNT - 1);
  const temperatures = samples.map(m => 2 * m.kinetic / freedom);
  const squares = temperatures.map(t => (t - T) ** 2 * freedom / (2 * T * T));
  checkMean(`${thermostat}: mean temperature`, temperatures, T, 'canonical ensemble');
  checkMean(`${thermostat}: variance of temperature over 2T²/f`, squares, 1, 'canonical ensemble');

  const { r, g } = rdf.result();
  return { name: thermostat, points: r.map((distance, i) => [distance, g[i]]) };
}

plot({
  file: 'rdf', title: 'The Lennard-Jones liquid', x: 'r / σ', y: 'g(r)',
  series: [{ ...fluid('nose-hoover', 0.2), style: 'line' }, { ...fluid('langevin', 0.2), style: 'dots' }],
});

function diffusion() {
  const [count, mass, damping] = [10000, 2, 0.5];
  world({ size: [10, 10, 10], edges: 'wrap', dt: 0.02 });
  add(count, p => { p.mass = mass; });
  thermalize(T);
  use('langevin', { temperature: T, damping });
  move();
  const msd = use('msd');
  const curve = Array.from({ length: 40 }, () => {
    step(25);
    return [msd.result().time, msd.result().msd];
  });

  // The time less that of the first free flight (Uhlenbeck and Ornstein 1930).
  const diffusing = t => t - damping * (1 - Math.exp(-t / damping));
  const expected = T * damping / mass;
  const [time, last] = curve.at(-1);
  check({
    name: 'free diffusion: D', measured: last / (6 * diffusing(time)), expected,
    tolerance: 4 * expected * Math.sqrt(2 / (3 * count)), source: 'Einstein: T·damping/mass',
  });
  plot({
    file: 'diffusion', title: 'Free diffusion', x: 'time', y: 'mean squared displacement',
    series: [
      { name: 'Uhlenbeck and Ornstein', points: curve.map(([t]) => [t, 6 * expected * diffusing(t)]), style: 'line' },
      { name: 'mote', points: curve, style: 'dots' },
    ],
  });
}

diffusion();
