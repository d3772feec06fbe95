// Saves a liquid in each format, and prints what the other programs should find.
const spacing = 1.7;
world({ size: [4 * spacing, 4 * spacing, 5 * spacing], origin: [-1, 0, 2], edges: 'wrap', dt: 0.005, steps: 120 });
field('heat');
lattice({ kind: 'fcc', spacing }, (p, i) => { p.type = i % 2; p.mass = 1 + 2 * p.type; p.heat = random(); });
thermalize(2);
potential('lj', { range: 2.5 }, r => 4 * (r ** -12 - r ** -6));
move();
step(100);

for (const extension of ['xyz', 'lammpstrj', 'data']) save(`ours.${extension}`);
link('pair', particle(3), particle(8));
save('ours.vtu');
print(JSON.stringify({ size: world.size, potential: measure().potential, particles: particles() }));

deform({ tilt: [1.25, -0.5, 0.75] });
for (const extension of ['xyz', 'lammpstrj']) save(`tilted.${extension}`);
