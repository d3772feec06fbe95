// What a step of churn.js would cost if births and deaths were free. It has the same hot gas, the same test of each disc,
// and the same two evaluations of the forces, but it keeps its discs, and so its neighbour lists.
include('churn.js');
step(400);
stages().find(stage => stage.name === 'births').remove();
cull('deaths', () => random() < 1e-15);

const disc = nearest([0, 0])[0];
every('change', 1, () => { disc.vx = -disc.vx; }); // A change by hand makes the forces stale, as a birth does.
