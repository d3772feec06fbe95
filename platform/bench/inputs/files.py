"""Times ASE on a file that mote wrote: reading it, and writing it again. Usage: FILE FORMAT."""

import sys
import time

import ase.io
import ase.io.extxyz
import ase.io.lammpsdata
import ase.io.lammpsrun

file, kind = sys.argv[1:]
options = {"atom_style": "atomic"} if kind == "lammps-data" else {}
began = time.perf_counter()
atoms = ase.io.read(file, format=kind, **options)
loaded = time.perf_counter()
if kind == "lammps-dump-text":
    saving = "NaN"  # ASE cannot write a dump.
else:
    ase.io.write(file, atoms, format=kind, **({"velocities": True} if options else {}))
    saving = time.perf_counter() - loaded
print("timed", saving, loaded - began, len(atoms))
