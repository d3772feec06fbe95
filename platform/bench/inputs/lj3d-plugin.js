// lj3d with its law from the bundled plugin.
include('lj3d.js');
stage('lj').remove();
use('lennard-jones');
