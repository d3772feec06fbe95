// A small fountain in which particles, links and queries come and go on every step.
world({ size: [24, 18], cell: 1, dt: 0.01 });

spawn('nozzle', { perStep: 2 }, p => { p.x = 12 + 2 * gaussian(); p.y = 9 + 2 * gaussian(); });
repel('contact', { range: 1 }, r => 200 * (1 - r));
force('drag', p => { p.fx -= 2 * p.vx; p.fy -= 2 * p.vy; });
move();
cull('escaped', outside);

every('census', 50, () => {
  const [a, b] = near([12, 9], 2);
  if (b) link('pairs', a, b);
  record('speed', total(p => Math.hypot(p.vx, p.vy)));
});
