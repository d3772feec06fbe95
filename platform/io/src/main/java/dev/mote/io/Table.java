package dev.mote.io;

import static java.util.stream.Collectors.joining;

import dev.mote.api.Field;
import dev.mote.api.Require;
import dev.mote.api.World;
import dev.mote.api.plugin.Destination;
import dev.mote.api.plugin.Format;
import java.io.IOException;
import java.util.List;

/** CSV and TSV. Field names are identifiers, so nothing needs quotes. */
record Table(String name, char separator) implements Format.Writing {
  @Override
  public String help() {
    return "a header of field names, and a row for each particle";
  }

  @Override
  public Writer writer(Destination destination) {
    return world -> write(world, destination.text());
  }

  private void write(World world, Appendable out) throws IOException {
    List<Field> fields =
        world.fields().stream()
            .filter(field -> world.dimensions() == 3 || !field.isAlongZ())
            .toList();
    out.append(fields.stream().map(Field::name).collect(joining("" + separator, "", "\n")));
    double[][] columns = fields.stream().map(world::column).toArray(double[][]::new);
    StringBuilder line = new StringBuilder();
    for (int row = 0; row < columns[0].length; row++) {
      line.setLength(0);
      for (double[] column : columns) {
        line.append(exactly(column[row])).append(separator);
      }
      line.setCharAt(line.length() - 1, '\n');
      out.append(line);
    }
  }

  private static String exactly(double value) {
    return Double.compare(value, -0.0) == 0 ? "-0.0" : Require.text(value);
  }
}
