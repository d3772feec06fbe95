package dev.mote.io.xyz;

import dev.mote.api.Field;
import dev.mote.api.World;
import dev.mote.api.plugin.Format;
import dev.mote.io.text.Decimals;
import dev.mote.io.text.TypeLabels;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes each frame with all its fields, and its box in the comment line. */
record XyzWriter(Appendable out) implements Format.Writer {

  @Override
  public void write(World world) throws IOException {
    List<String> names = new ArrayList<>();
    world
        .species()
        .forEach(name -> names.add(name.isEmpty() ? ChemicalElements.NONE : TypeLabels.word(name)));
    names.add(ChemicalElements.NONE);
    double[] types = world.column(Field.TYPE);
    int[] species =
        Arrays.stream(types).mapToInt(type -> indexOf(type, names.size() - 1)).toArray();

    // ASE takes numbers in the first column only as atomic numbers.
    boolean numbered =
        species.length > 0
            && Arrays.stream(species)
                .distinct()
                .allMatch(index -> names.get(index).matches("0|[1-9][0-9]{0,3}"));
    StringBuilder properties = new StringBuilder(numbered ? "Z:I:1" : "species:S:1");
    properties.append(":pos:R:3:velo:R:3:forces:R:3");
    List<double[]> columns = new ArrayList<>();
    Field.BUILT_IN.stream()
        .filter(field -> field.isPosition() || field.isVelocity() || field.isForce())
        .forEach(field -> columns.add(world.column(field)));
    for (Field field : world.fields()) {
      if (!field.isPosition() && !field.isVelocity() && !field.isForce()) {
        double[] values = world.column(field);
        boolean label = field.equals(Field.ID) || field.equals(Field.TYPE);
        properties
            .append(':')
            .append(field.equals(Field.MASS) ? "masses" : XyzFormat.KEYWORDS.escape(field.name()))
            .append(label && areInts(values) ? ":I:1" : ":R:1");
        columns.add(values);
      }
    }
    // ASE refuses a name that is no element, unless it has atomic numbers to go by.
    if (!numbered && !ChemicalElements.SYMBOLS.containsAll(names)) {
      double[] numbers = names.stream().mapToDouble(ChemicalElements::number).toArray();
      properties.append(":Z:I:1");
      columns.add(Arrays.stream(species).mapToDouble(index -> numbers[index]).toArray());
    }

    StringBuilder text = new StringBuilder().append(types.length).append('\n');
    text.append(XyzBox.keys(world.box())).append(" Properties=").append(properties);
    text.append(numbered ? " " + XyzColumns.NUMBERED + "=T" : "");
    text.append(" step=").append(world.stepNumber());
    out.append(Decimals.append(text.append(" time="), world.time()).append('\n'));
    for (int row = 0; row < species.length; row++) {
      text.setLength(0);
      text.append(names.get(species[row]));
      for (double[] column : columns) {
        Decimals.append(text.append(' '), column[row]);
      }
      out.append(text.append('\n'));
    }
  }

  private static int indexOf(double type, int named) {
    return type >= 0 && type < named && type == (int) type ? (int) type : named;
  }

  private static boolean areInts(double[] values) {
    return Arrays.stream(values).allMatch(value -> Double.compare(value, (int) value) == 0);
  }
}
