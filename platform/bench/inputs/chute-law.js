// The law and the weight in the chute, which is tilted by 26°. Grains of type 1 are its frozen bed.
const tilt = 26 * Math.PI / 180;
const along = Math.sin(tilt), down = Math.cos(tilt);

// LAMMPS's damping of 50 is 4% of the critical one, which gives this restitution.
use('granular', { model: 'hooke', stiffness: 200000, restitution: 0.886, friction: 0.5, tangentialDamping: 0 });
force('weight', p => { p.fx += along; p.fz -= down; });
move();
