// lj3d under a barostat, at about the temperature and the pressure to which it settles by itself.
include('lj3d.js');
step(300); // It melts first, or the barostat would keep it a crystal.
use('npt', { temperature: 0.7, pressure: 0.75, axes: param('apart', 0) ? 'apart' : 'together' });
