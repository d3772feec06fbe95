// The fountain in a narrower box. At this size it holds about 1,500 particles, once as many leave as come.
include('../../../scripts/fountain.js');
const width = param('size', 39), height = 0.75 * width;
world.size = [width, height];
world.origin = [32 - width / 2, 24 - height / 2];
step(2000);
