package dev.mote.io.lammps;

import dev.mote.api.Field;
import dev.mote.api.World;
import dev.mote.api.plugin.Format;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes every field of a world as a frame of a {@code dump custom}. */
final class DumpWriter implements Format.Writer {
  private final WordWriter out;
  private boolean warned;

  DumpWriter(WordWriter out) {
    this.out = out;
  }

  @Override
  public void write(World world) throws IOException {
    LammpsColumns export = new LammpsColumns(world);
    double[] ids = world.column(Field.ID);
    double[] types = export.types();
    List<String> names = export.names();
    boolean named =
        !names.isEmpty()
            && Arrays.stream(types)
                .allMatch(type -> type <= names.size() && !names.get((int) type - 1).isEmpty());
    Map<String, double[]> columns = columns(export);
    warned = warned || export.warnOfImages();
    out.line("ITEM: TIMESTEP\n" + world.stepNumber());
    out.line("ITEM: NUMBER OF ATOMS\n" + world.count());
    LammpsBox.of(world.box()).writeDumpItem(out);
    out.word("ITEM: ATOMS id type" + (named ? " element" : ""))
        .line(String.join(" ", columns.keySet()));
    double[][] values = columns.values().toArray(double[][]::new);
    for (int row = 0; row < ids.length; row++) {
      out.number(ids[row]).number(types[row]);
      if (named) {
        out.word(names.get((int) types[row] - 1));
      }
      for (double[] column : values) {
        out.number(column[row]);
      }
      out.end();
    }
  }

  private static Map<String, double[]> columns(LammpsColumns export) {
    World world = export.world();
    Map<String, double[]> columns = new LinkedHashMap<>();
    for (Field field : world.fields()) {
      if (!field.equals(Field.ID) && !field.equals(Field.TYPE)) {
        columns.put(nameOf(field, world), world.column(field));
      }
      if (field.equals(Field.Z)) {
        LammpsSyntax.AXES.forEach(
            axis -> columns.put("i" + axis, export.images(LammpsSyntax.AXES.indexOf(axis))));
      }
    }
    return columns;
  }

  /** A field such as {@code xs} would be taken for a coordinate, so it becomes {@code xs_}. */
  private static String nameOf(Field field, World world) {
    String name = field.name();
    if (DumpAtoms.SPECIAL.contains(name.toLowerCase(Locale.ROOT))) {
      do {
        name += "_";
      } while (world.findField(name).isPresent());
    }
    return name;
  }
}
