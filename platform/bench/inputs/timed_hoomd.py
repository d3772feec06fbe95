"""Times lj3d or soft2d in HOOMD-blue, as timed.js does in mote. Usage: SCENE SIZE STEPS."""

import itertools
import sys
import time

import hoomd
import numpy

scene, size, steps = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
if scene == "lj3d":
    dimensions, spacing, temperature = 3, (4 / 0.8442) ** (1 / 3), 1.44
    basis = [corner for corner in itertools.product((0, 0.5), repeat=3) if sum(corner) % 1 == 0]
    law = hoomd.md.pair.LJ(hoomd.md.nlist.Cell(buffer=0.4), default_r_cut=2.5)
    law.params.default = {"epsilon": 1, "sigma": 1}
else:
    dimensions, spacing, temperature = 2, 1.2**-0.5, 1
    basis = [(0, 0)]
    law = hoomd.md.pair.DPDConservative(hoomd.md.nlist.Cell(buffer=0.8), default_r_cut=1)
    law.params.default = {"A": 100}

cells = numpy.array(list(itertools.product(range(size), repeat=dimensions)))
sites = numpy.concatenate([cells + offset for offset in numpy.array(basis)])
start = hoomd.Snapshot()
start.configuration.box = [size * spacing] * dimensions + [0] * (6 - dimensions)
start.particles.types = ["A"]
start.particles.N = len(sites)
start.particles.position[:, :dimensions] = (sites + 0.25 - size / 2) * spacing

everything = hoomd.filter.All()
simulation = hoomd.Simulation(hoomd.device.CPU(), seed=2025)
simulation.create_state_from_snapshot(start)
simulation.state.thermalize_particle_momenta(everything, temperature)
verlet = hoomd.md.methods.ConstantVolume(everything)
simulation.operations.integrator = hoomd.md.Integrator(0.005, methods=[verlet], forces=[law])
totals = hoomd.md.compute.ThermodynamicQuantities(everything)
simulation.operations.computes.append(totals)

simulation.run(99)
# The virial costs time, so only the step that is compared has it.
simulation.always_compute_pressure = True
simulation.run(1)
state = len(sites), totals.kinetic_temperature, totals.pressure
simulation.always_compute_pressure = False

began = time.perf_counter()
simulation.run(steps)
print("timed", time.perf_counter() - began, *state)
print("HOOMD-blue", hoomd.version.version)
