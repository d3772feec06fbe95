// Two worlds for checkpoints. A release fills them, steps them and saves them. Today's mote gives the same stages to empty
// worlds with other options, and loads the files, so every value must come from those. Both report, step on and report again.

// Walls, obstacles, links that break, births, parameters, records and state.
const yard = {
  options: {
    size: [20, 12], origin: [-1, -2], edges: ['wrap', 'wall'], bounce: 0.5, cell: 1.5, dt: 0.02, integrator: 'heun', seed: 11,
  },
  stages() {
    param('stiffness', 40, { min: 5, max: 90, step: 5 });
    param('phase', 'start');
    param('windy', false);
    field('age');
    spawn('rain', { perStep: 0.3 }, p => { p.x = 18 * random(); p.y = 9; p.vy = -2; });
    each('ageing', p => { p.age += 1; });
    each('idle', p => { p.age += 100; });
    repel('contact', { range: 'contact' }, (r, p, q) => params.stiffness * (p.radius + q.radius - r));
    repel('springs', { links: 'chain' }, (r, p, q, spring) => spring.k * (spring.rest - r));
    eachPair('snap', { links: 'chain' }, (r, p, q, spring) => { if (p.age > spring.life) spring.remove(); });
    force('weight', p => { p.fy -= 2; p.fx += params.windy ? 1 : 0; });
    move();
    use('langevin', { temperature: 0.5, damping: 2 });
    every('tally', 3, () => {
      state.draws.push(random());
      record('height', total(p => p.y));
      // A series this long is thinned.
      for (let i = 0; i < 200; i++) record('many', world.step + i / 256);
    });
    return {};
  },
  fill() {
    field('age', 0.5);
    param('extra', 2, { min: 1, max: 3, step: 0.5 });
    lattice({ kind: 'square', spacing: 1, min: [-1, 3], max: [19, 6] }, (p, i) => {
      Object.assign(p, { type: i % 3, mass: 1 + i % 4, radius: 0.4 + 0.1 * (i % 3), vx: 3, vy: -3 });
    });
    particle(60).remove();
    particle(59).mass = Infinity;
    for (let id = 1; id < 12; id++) link('chain', particle(id), particle(id + 1), { k: 10 + id, life: 900 + 15 * id });
    link('marks', particle(30), particle(20), { rest: 2, colour: 7 });
    obstacle('ball', { center: [3, 1], radius: 1, velocity: [0.5, 0.25], bounce: 0.8, friction: 0.1 });
    obstacle('block', { min: [7, 0], max: [10, 2], bounce: 0.3, friction: 0.4 });
    obstacle('ramp', { from: [12, 2.5], to: [17, 1], friction: 0.2 });
    Object.assign(state, { draws: [], nested: { text: 'π "two"\n', list: [1, [true, null]] }, odd: [NaN, -0, -Infinity] });
    step(9);
    Object.assign(params, { stiffness: 55, phase: 'später', windy: true });
    stage('idle').enabled = false;
    world.dt = 0.015;
    step(28);
  },
};

// Species, and behaviours that remember. Momentum is kept, so nose-hoover's degrees of freedom are not in doubt.
const liquid = {
  options: { size: [6, 6, 6], edges: 'wrap', dt: 0.005, seed: 3 },
  stages() {
    use('lennard-jones', { epsilon: [1, 0.8, 1.2], sigma: [1, 0.9, 1] });
    potential('bonds', { links: 'bonds' }, (r, p, q, bond) => bond.k * (r - bond.rest) ** 2);
    move();
    use('nose-hoover', { temperature: 1, damping: 0.1 });
    return { msd: use('msd'), rdf: use('rdf', { range: 2.5, bins: 10 }) };
  },
  fill() {
    load('../species.xyz');
    lattice({ kind: 'cubic', spacing: 1.2, min: [0, 0, 1.2] }, (p, i) => { p.type = i % 3; });
    for (let id = 4; id < 24; id += 2) link('bonds', particle(id), particle(id + 1), { k: id });
    thermalize(12);
    step(45);
  },
};

// Prints each number and text inside a value, under its path.
function list(path, value) {
  if (typeof value !== 'object' || value === null) {
    const text = typeof value === 'string' ? JSON.stringify(value) : Object.is(value, -0) ? '-0' : String(value);
    print(`${path}\t${text}`);
    return;
  }
  if (Array.isArray(value)) list(`${path}.length`, value.length);
  for (const [key, inner] of Object.entries(value)) list(`${path}.${key}`, inner);
}

function report(name, moment, analyses) {
  const { size, origin, edges, bounce, cell, dt, integrator, seed, step, time, count } = world;
  list(`${moment} ${name}`, {
    world: { size, origin, edges, bounce, cell, dt, integrator, seed, step, time, count },
    state,
    unwrapped: particles().map(p => unwrapped(p)),
    enabled: Object.fromEntries(stages().map(({ name, enabled }) => [name, enabled])),
    analyses: Object.values(analyses).map(analysis => analysis.result()),
  });
  save(`${moment}-${name}.report`);
}

globalThis.run = role => {
  for (const [name, scene] of Object.entries({ yard, liquid })) {
    world(role === 'write' ? scene.options : { size: scene.options.size.map(() => 50) });
    const analyses = scene.stages();
    if (role === 'write') {
      scene.fill();
      save(`../${name}.mote`);
    } else {
      load(`../${name}.mote`);
    }
    report(name, 'saved', analyses);
    step(25);
    // This shows the next id, and what each field starts as.
    add({ x: 1 });
    report(name, 'later', analyses);
  }
};
