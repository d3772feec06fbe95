package dev.mote.io.lammps;

import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.api.World;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;

/** A world's columns as LAMMPS wants them, in order of id. */
record Export(World world) {
  private static final Pattern UNFIT = Pattern.compile("[\\s\\p{C}#]");

  /** Counted from 1. */
  double[] types() {
    double[] types =
        column(Field.TYPE, "a whole number from 0 to " + (Syntax.MOST_TYPES - 1), Export::isType);
    Arrays.setAll(types, row -> types[row] + 1);
    return types;
  }

  static boolean isType(double type) {
    return type >= 0 && type < Syntax.MOST_TYPES && type == Math.rint(type);
  }

  /** Refuses a value that LAMMPS would. */
  double[] column(Field field, String expected, DoublePredicate fits) {
    double[] values = world.column(field);
    for (int row = 0; row < values.length; row++) {
      if (!fits.test(values[row])) {
        long id = (long) world.column(Field.ID)[row];
        throw Require.refusal(
            "for LAMMPS the " + field.name() + " of particle " + id, expected, values[row]);
      }
    }
    return values;
  }

  /** An older checkpoint may hold fractions, which a flag cannot. Adding 0 clears a −0. */
  double[] images(int axis) {
    boolean exists = axis < world.dimensions();
    return Arrays.stream(world.column(Field.image(axis)))
        .map(flag -> exists ? Math.rint(flag) + 0.0 : 0)
        .toArray();
  }

  double low(int axis) {
    return axis < world.dimensions() ? world.box().origin(axis) : -Cell.HALF_DEPTH;
  }

  double high(int axis) {
    return axis < world.dimensions() ? world.box().max(axis) : Cell.HALF_DEPTH;
  }

  /** LAMMPS needs z to be periodic in 2D. */
  Edge edge(int axis) {
    return axis < world.dimensions() ? world.box().edge(axis) : Edge.WRAP;
  }

  /** The species, each as one word or empty. */
  List<String> names() {
    return world.species().stream().map(name -> UNFIT.matcher(name).replaceAll("_")).toList();
  }
}
