package dev.mote.bench;

import dev.mote.core.domain.Domain;
import dev.mote.core.geometry.Edges;
import dev.mote.core.integrators.Integrators;
import dev.mote.core.neighbours.Neighbours;
import dev.mote.core.neighbours.grid.GridSort;
import dev.mote.core.neighbours.grid.ListBuilder;
import dev.mote.core.particles.Rows;
import dev.mote.core.pass.Pass;
import dev.mote.core.step.Stepper;
import dev.mote.kernel.Kernel;
import dev.mote.kernel.backend.jvm.JvmBackend;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A part of a step, known by the classes that do it. They are named as literals, so that a rename
 * cannot skew the shares.
 */
enum Phase {
  KERNELS("the kernels of the stages", only(Kernel.class), packageOf(JvmBackend.class)),
  SORTING("sorting", only(GridSort.class), only(Rows.class)),
  EDGES("edges, ghosts and displacements", packageOf(Edges.class), packageOf(Domain.class)),
  LISTS("making lists", only(ListBuilder.class), packageOf(Neighbours.class)),
  INTEGRATOR("the integrator", packageOf(Integrators.class)),
  REST("the rest", only(Pass.class), only(Stepper.class));

  final String title;
  private final Pattern methods;

  Phase(String title, String... owners) {
    this.title = title;
    this.methods = Pattern.compile(String.join("|", owners));
  }

  private static String only(Class<?> type) {
    return Pattern.quote(type.getName() + ".");
  }

  private static String packageOf(Class<?> type) {
    return Pattern.quote(type.getPackageName() + ".") + "[A-Z]";
  }

  /** The phase of the innermost method that has one, from full names that start with the callee. */
  static Phase of(List<String> stack) {
    return stack.stream()
        .flatMap(method ->
            Arrays.stream(values()).filter(phase -> phase.methods.matcher(method).lookingAt()))
        .findFirst()
        .orElse(REST);
  }
}
