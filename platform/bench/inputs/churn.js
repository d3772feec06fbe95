// soft2d, in which a hundredth of the discs go at random on every step, and as many come anywhere.
include('soft2d.js');
const [width, height] = world.size;

spawn('births', { perStep: world.count / 100 }, p => {
  p.x = width * random(); p.y = height * random();
  p.vx = gaussian(); p.vy = gaussian();
});
cull('deaths', () => random() < 0.01);
