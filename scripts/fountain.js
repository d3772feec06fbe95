// Particles pour in, push each other apart, and are deleted when they leave.
world({ size: [64, 48], cell: 1, dt: 0.01, integrator: 'heun', steps: 3000 });
param('stiffness', 200, { min: 0, max: 1000 });

spawn('nozzle', { perStep: 2 }, p => { p.x = 32 + 2 * gaussian(); p.y = 24 + 2 * gaussian(); });
repel('contact', { range: 1 }, r => params.stiffness * (1 - r));
force('drag', p => { p.fx -= 2 * p.vx; p.fy -= 2 * p.vy; });
move();
cull('escaped', outside);
