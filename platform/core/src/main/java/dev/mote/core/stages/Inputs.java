package dev.mote.core.stages;

import dev.mote.api.Field;
import dev.mote.core.particles.Particles;
import dev.mote.kernel.Kernel;
import dev.mote.kernel.Program;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Slots;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The arrays that a {@link Pass} reads, by slot, with q's values brought up to date. */
final class Inputs {
  private final Scene scene;
  private final Particles particles;

  /** By slot: the short arrays that stand in for constant columns. */
  private double[][] constants = {};

  private final List<Field> allOfNeighbours = new ArrayList<>();

  double[][] arrays = {};

  Inputs(Scene scene) {
    this.scene = scene;
    particles = scene.particles;
  }

  /** A constant column costs an array only if other particles read it, or it may stop being one. */
  void readFor(Program program, Kernel kernel, Pass pass) {
    List<Field> ofNeighbours = program.neighbourReads();
    begin(ofNeighbours, pass);
    for (int index = 0; index < particles.fieldCount(); index++) {
      Field field = particles.field(index);
      boolean spared =
          particles.isConstant(field)
              && kernel.takesConstant(Slots.of(field))
              && !ofNeighbours.contains(field)
              && (field.isForce() || !program.writes().contains(field));
      arrays[Slots.of(field)] = spared ? constant(field) : particles.read(field);
    }
    finish(ofNeighbours, pass);
  }

  private double[] constant(Field field) {
    if (constants.length < arrays.length) {
      constants = new double[arrays.length][Slots.CONSTANT_LENGTH];
    }
    double[] values = constants[Slots.of(field)];
    if (Double.compare(values[0], particles.get(field, 0)) != 0) {
      Arrays.fill(values, particles.get(field, 0));
    }
    return values;
  }

  /** For a callback, which may read any field. */
  void readAll(Pass pass) {
    allOfNeighbours.clear();
    for (int index = 0; pass.lists != null && index < particles.fieldCount(); index++) {
      if (!scene.neighbours.isAnchor(particles.field(index))) {
        allOfNeighbours.add(particles.field(index));
      }
    }
    begin(allOfNeighbours, pass);
    for (int index = 0; index < particles.fieldCount(); index++) {
      arrays[Slots.of(particles.field(index))] = particles.read(particles.field(index));
    }
    finish(allOfNeighbours, pass);
  }

  private void begin(List<Field> ofNeighbours, Pass pass) {
    for (int i = 0; pass.lists != null && pass.given == null && i < ofNeighbours.size(); i++) {
      scene.domain.refreshGhosts(ofNeighbours.get(i));
    }
    int slots =
        pass.pairing instanceof Iteration.Listed listed
            ? listed.numberSlot(listed.numbers().size())
            : Slots.count(particles.fieldCount());
    if (arrays.length < slots || (pass.given != null && arrays.length > slots)) {
      arrays = new double[slots][0];
    }
  }

  private void finish(List<Field> ofNeighbours, Pass pass) {
    GivenPairs given = pass.given;
    for (int axis = 0; pass.lists != null && axis < scene.box().dimensions(); axis++) {
      arrays[Slots.site(axis)] =
          given == null ? scene.neighbours.sites(axis) : particles.read(Field.position(axis));
    }
    if (given != null) {
      given.copies.fill(arrays, (Iteration.Listed) pass.pairing, ofNeighbours, given.links);
    }
  }
}
