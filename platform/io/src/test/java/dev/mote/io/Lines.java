package dev.mote.io;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Frame;
import dev.mote.api.plugin.Destination;
import dev.mote.api.plugin.Format;
import dev.mote.api.plugin.Source;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A format with a line for each frame, such as {@code box 4 4;x 1 2;y 0 0}. */
record Lines(String name) implements Format.Reading, Format.Writing {
  @Override
  public boolean holdsManyFrames() {
    return true;
  }

  @Override
  public Writer writer(Destination destination) {
    return world -> {
      for (Field field : world.fields()) {
        if (field.name().equals("poison")) {
          throw new IllegalStateException("poisoned");
        }
        destination.text().append(field.name());
        for (double value : world.column(field)) {
          destination.text().append(" " + value);
        }
        destination.text().append(';');
      }
      destination.text().append('\n');
    };
  }

  @Override
  public Reader reader(Source source) {
    return new Reader() {
      private int number;

      @Override
      public Optional<Frame> next() throws IOException {
        String line = source.text().readLine();
        number++;
        if ("".equals(line)) {
          throw source.error(number, "the line is blank");
        }
        return Optional.ofNullable(line).map(Lines::parse);
      }
    };
  }

  private static Frame parse(String line) {
    Map<String, double[]> columns = new LinkedHashMap<>();
    for (String column : line.split(";", 0)) {
      String[] words = column.split(" ", 0);
      columns.put(words[0], Arrays.stream(words).skip(1).mapToDouble(Double::valueOf).toArray());
    }
    double[] size = columns.remove("box");
    Frame frame = Frame.of(columns);
    return size == null ? frame : frame.withBox(Box.of(size).withEdges(Edge.WRAP));
  }
}
