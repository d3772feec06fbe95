# The quick validations against LAMMPS itself.
. .ci/install.sh
need lmp lammps
need /usr/share/lammps/potentials/Cu_u3.eam lammps-data
need /usr/share/lammps/examples/peptide/data.peptide lammps-examples

platform/bench/validate --check force-field metals
