# ASE, LAMMPS and VTK read what mote writes, and mote reads what ASE and LAMMPS write.
. .ci/install.sh
need lmp lammps
need ase ase
need vtkpython-9.0 python3-vtk9
root=$PWD
exchange=$root/.ci/exchange
. .ci/scratch.sh
cd "$scratch" || exit
export OMPI_MCA_btl=self OMPI_MCA_pml=ob1

"$root/mote" run "$exchange/write.js" --out ours.pvd --out frames.xyz.gz --every 10 >ours.json
/usr/bin/python3 "$exchange/peers.py"
lmp -in "$exchange/energy.lmp" -log none -screen lammps.txt || { cat lammps.txt; exit 1; }
"$root/mote" run "$exchange/read.js" --set "expected=$scratch/expected.js" \
  --set "before=$(sed -n 's/^before //p' lammps.txt)" --set "after=$(sed -n 's/^after //p' lammps.txt)"
