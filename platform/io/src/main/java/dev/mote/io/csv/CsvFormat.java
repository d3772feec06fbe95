package dev.mote.io.csv;

import static java.util.stream.Collectors.joining;

import dev.mote.api.Field;
import dev.mote.api.World;
import dev.mote.api.plugin.Destination;
import dev.mote.api.plugin.Format;
import dev.mote.api.plugin.Source;
import dev.mote.io.text.Decimals;
import dev.mote.io.text.ReservedColumns;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.List;

/** CSV and TSV. The separator is for writing: the reader goes by the header. */
public record CsvFormat(String name, char separator) implements Format.Writing, Format.Reading {
  static final String SPECIES = "species";
  static final ReservedColumns KEYWORDS = new ReservedColumns(SPECIES);

  @Override
  public String help() {
    return "a header of field names, and a row for each particle";
  }

  @Override
  public Reader reader(Source source) throws IOException {
    return new CsvTableReader(source);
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
    List<String> species = world.species().stream().map(CsvCells::ofText).toList();
    String ending = species.isEmpty() ? "\n" : separator + SPECIES + "\n";
    out.append(
        fields.stream()
            .map(field -> KEYWORDS.escape(field.name()))
            .collect(joining("" + separator, "", ending)));
    double[][] columns = fields.stream().map(world::column).toArray(double[][]::new);
    double[] types = columns[fields.indexOf(Field.TYPE)];
    StringBuilder line = new StringBuilder();
    for (int row = 0; row < types.length; row++) {
      line.setLength(0);
      for (double[] column : columns) {
        Decimals.append(line, column[row]).append(separator);
      }
      int type = (int) types[row];
      if (species.isEmpty()) {
        line.setLength(line.length() - 1);
      } else if (type == types[row] && type >= 0 && type < species.size()) {
        line.append(species.get(type));
      }
      out.append(line.append('\n'));
    }
  }
}
