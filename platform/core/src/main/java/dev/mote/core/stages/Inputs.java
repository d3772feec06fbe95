package dev.mote.core.stages;

import dev.mote.api.Field;
import dev.mote.core.particles.Particles;
import dev.mote.kernel.Kernel;
import dev.mote.kernel.Pairing;
import dev.mote.kernel.Program;
import dev.mote.kernel.Slots;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The arrays that a {@link Pass} reads, by slot, with q's values brought up to date. */
final class Inputs {
  private static final double[] UNREAD = {};

  private final Scene scene;
  private final Particles particles;

  /**
   * Forces that are still constant. Each is filled into its output chunk by chunk, and read there.
   */
  private final List<Field> inPlace = new ArrayList<>();

  private final List<Field> allOfNeighbours = new ArrayList<>();

  double[][] arrays = {};

  Inputs(Scene scene) {
    this.scene = scene;
    particles = scene.particles;
  }

  /** A constant column costs an array only if the kernel reads it. */
  void readFor(Program program, Kernel kernel, boolean acts, Pass pass) {
    List<Field> ofNeighbours = program.neighbourReads();
    begin(ofNeighbours, pass);
    for (int index = 0; index < particles.fieldCount(); index++) {
      Field field = particles.field(index);
      boolean spared = particles.isConstant(field) && !ofNeighbours.contains(field);
      if (spared && program.writes().contains(field)) {
        spared = acts && field.isForce() && !program.looksUp();
        if (spared) {
          inPlace.add(field);
        }
      } else if (kernel.reads(Slots.of(field))) {
        spared = false;
      }
      arrays[Slots.of(field)] = spared ? UNREAD : particles.read(field);
    }
    finish(ofNeighbours, pass);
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
        pass.pairing instanceof Pairing.Listed listed
            ? listed.numberSlot(listed.numbers().size())
            : Slots.count(particles.fieldCount());
    if (arrays.length < slots || (pass.given != null && arrays.length > slots)) {
      arrays = new double[slots][0];
    }
    inPlace.clear();
  }

  private void finish(List<Field> ofNeighbours, Pass pass) {
    GivenPairs given = pass.given;
    for (int axis = 0; pass.lists != null && axis < scene.box().dimensions(); axis++) {
      arrays[Slots.site(axis)] =
          given == null ? scene.neighbours.sites(axis) : particles.read(Field.position(axis));
    }
    if (given != null) {
      given.copies.fill(arrays, (Pairing.Listed) pass.pairing, ofNeighbours, given.links);
    }
  }

  /** Call it once the outputs have their arrays. */
  void shareWith(Outputs outputs) {
    for (int i = 0; i < inPlace.size(); i++) {
      arrays[Slots.of(inPlace.get(i))] = outputs.get(Slots.of(inPlace.get(i)));
    }
  }

  /** Call it just before a kernel runs on these rows. */
  void prepare(int from, int to) {
    for (int i = 0; i < inPlace.size(); i++) {
      Field field = inPlace.get(i);
      Arrays.fill(arrays[Slots.of(field)], from, to, particles.get(field, 0));
    }
  }
}
