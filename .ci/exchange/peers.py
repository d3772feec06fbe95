"""Reads mote's files with ASE and VTK, and writes ASE's own for read.js."""

import json
from pathlib import Path
from xml.etree import ElementTree

import ase.build
import ase.io
from numpy.testing import assert_allclose, assert_array_equal
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader

ours = json.loads(Path("ours.json").read_text())


def fields(*names):
    return [[p[name] for name in names] if len(names) > 1 else p[names[0]] for p in ours["particles"]]


def read_vtu(name):
    reader = vtkXMLUnstructuredGridReader()
    reader.SetFileName(name)
    reader.Update()
    return reader.GetOutput()


xyz = ase.io.read("ours.xyz")
assert_array_equal(xyz.positions, fields("x", "y", "z"))
assert_array_equal(xyz.cell.lengths(), ours["size"])
assert_array_equal(xyz.arrays["heat"], fields("heat"))
assert xyz.pbc.all()
frames = ase.io.read("frames.xyz.gz", index=":")
assert len(frames) == 13  # Steps 0 to 120; the script saves at step 100.
assert_array_equal(frames[10].positions, xyz.positions)

dump = ase.io.read("ours.lammpstrj", format="lammps-dump-text")
assert_array_equal(dump.positions, fields("x", "y", "z"))
assert_array_equal(dump.numbers - 1, fields("type"))
assert_allclose(dump.cell.lengths(), ours["size"], rtol=1e-15)
a, b, c = ours["size"]
for tilted in ase.io.read("tilted.xyz"), ase.io.read("tilted.lammpstrj", format="lammps-dump-text"):
    assert_allclose(tilted.cell[:], [[a, 0, 0], [1.25, b, 0], [-0.5, 0.75, c]], rtol=1e-14)
print("ASE reads our XYZ and dump")

grid = read_vtu("ours.vtu")
assert_array_equal(vtk_to_numpy(grid.GetPoints().GetData()), fields("x", "y", "z"))
assert_array_equal(vtk_to_numpy(grid.GetPointData().GetArray("velocity")), fields("vx", "vy", "vz"))
assert_array_equal(vtk_to_numpy(grid.GetPointData().GetArray("heat")), fields("heat"))
series = list(ElementTree.parse("ours.pvd").iter("DataSet"))
assert_allclose([float(frame.get("timestep")) for frame in series], [0.05 * n for n in range(13)])
assert [read_vtu(frame.get("file")).GetNumberOfPoints() for frame in series] == [len(xyz)] * 13
print("VTK reads our VTU")

salt = ase.build.bulk("NaCl", "rocksalt", a=5.64, cubic=True).repeat(2)
shaken = salt.copy()
shaken.rattle(0.05, seed=1)
shaken.wrap()
ase.io.write("ase.extxyz", [salt, shaken])
ase.io.write("ase.xyz", shaken, format="xyz")
ase.io.write("ase.data", shaken, format="lammps-data", specorder=["Na", "Cl"])
ase.io.write("primitive.extxyz", ase.build.bulk("Cu", "fcc", a=3.6).repeat(4))
expected = {"positions": shaken.positions.tolist(), "types": [int(s == "Cl") for s in shaken.symbols]}
Path("expected.js").write_text(f"state.ase = {json.dumps(expected)}; state.ours = {json.dumps(ours)};")
