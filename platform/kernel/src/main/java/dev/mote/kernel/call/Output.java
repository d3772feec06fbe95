package dev.mote.kernel.call;

import dev.mote.api.Field;
import java.util.List;

/** The type of a row that a callback emits. Each row also has the id of its particle p. */
public sealed interface Output {
  /** The number of values in a row. */
  int width();

  /** A request to add a particle, with a value for each of these fields. */
  record Birth(List<Field> fields) implements Output {
    @Override
    public int width() {
      return fields.size();
    }
  }

  /** A pair that may be matched. */
  record Candidate() implements Output {
    public static final int OTHER_ID = 0;
    public static final int DISTANCE = 1;

    @Override
    public int width() {
      return 2;
    }
  }

  /** A link to break. */
  record BrokenLink() implements Output {
    /** The link's place in its set. */
    public static final int PLACE = 0;

    @Override
    public int width() {
      return 1;
    }
  }
}
