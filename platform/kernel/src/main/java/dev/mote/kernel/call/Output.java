package dev.mote.kernel.call;

import dev.mote.api.Field;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Reduction;
import java.util.List;
import java.util.function.Consumer;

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

  /** An amount to add to a field of another particle. */
  record Gift(Field field) implements Output {
    public static final int RECEIVER_ID = 0;
    public static final int AMOUNT = 1;

    @Override
    public int width() {
      return 2;
    }
  }

  /** Numbers for a receiver outside the world. */
  record Log(Consumer<double[]> receiver, int width) implements Output {}

  /**
   * An index and a value. These rows are not kept: each goes straight into an {@link Accumulator}.
   */
  record Reduce(Reduction reduction, Code.Target target) implements Output {
    @Override
    public int width() {
      return 2;
    }
  }
}
