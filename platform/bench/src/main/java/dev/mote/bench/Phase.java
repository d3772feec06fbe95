package dev.mote.bench;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** A part of a step, known by the methods that do it. */
enum Phase {
  FORCES("the force loop", "kernel\\.(Kernel|codegen)"),
  SORTING("sorting", "core\\.(space\\.(\\w*Sort|Neighbours\\.sort)|particles\\.\\w+\\.reorder)"),
  EDGES("edges, ghosts and displacements", "core\\.space\\.(Edges|\\w*Sites|WholeBox)"),
  /** Both sorting and lists use the grid, so its time goes to its caller. */
  LISTS("making lists", "core\\.space\\.(?!Grid\\.)"),
  INTEGRATOR("the integrator", "core\\.(integrators\\.|stages\\.(Move|FusedPass))"),
  REST("the rest", "core\\.stages\\.(Pass|Stepper)");

  final String title;
  private final Pattern methods;

  Phase(String title, String methods) {
    this.title = title;
    this.methods = Pattern.compile("dev\\.mote\\." + methods);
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
