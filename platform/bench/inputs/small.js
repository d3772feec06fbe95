// The fountain, in a box that holds about 1,500 particles once as many leave as come.
include('../../../scripts/fountain.js');
world.size = [40, 30];
world.origin = [12, 9];
step(2000);
