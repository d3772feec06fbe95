package dev.mote.core.engine;

import dev.mote.api.Checkpoint;
import dev.mote.api.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * A parameter in a checkpoint.
 *
 * @param fallback its declared default
 */
record SavedParameter(Parameter parameter, Object fallback) {
  private static final String NAMES = "parameters";

  static void save(List<SavedParameter> all, Checkpoint checkpoint) {
    checkpoint.putTexts(NAMES, all.stream().map(saved -> saved.parameter.name()).toList());
    for (int index = 0; index < all.size(); index++) {
      String entry = NAMES + "." + index;
      Parameter parameter = all.get(index).parameter;
      Stream<Object> values = Stream.of(parameter.value(), all.get(index).fallback);
      switch (parameter.value()) {
        case Double _ ->
            checkpoint.putNumbers(entry, values.mapToDouble(value -> (Double) value).toArray());
        case Boolean _ ->
            checkpoint.putWholes(
                entry, values.mapToLong(value -> (Boolean) value ? 1 : 0).toArray());
        default -> checkpoint.putTexts(entry, values.map(Object::toString).toList());
      }
      checkpoint.putNumbers(
          entry + ".slider",
          Stream.of(parameter.min(), parameter.max(), parameter.step())
              .mapToDouble(end -> end.orElse(Double.NaN))
              .toArray());
    }
  }

  static List<SavedParameter> read(Checkpoint checkpoint) {
    List<SavedParameter> all = new ArrayList<>();
    for (String name : checkpoint.texts(NAMES)) {
      String entry = NAMES + "." + all.size();
      List<?> values =
          switch (checkpoint.entries().get(entry)) {
            case Checkpoint.Numbers _ ->
                Arrays.stream(checkpoint.numbers(entry, 2)).boxed().toList();
            case Checkpoint.Wholes _ ->
                Arrays.stream(checkpoint.wholes(entry, 2)).mapToObj(value -> value != 0).toList();
            case null, default -> checkpoint.texts(entry, 2);
          };
      double[] slider = checkpoint.numbers(entry + ".slider", 3);
      Parameter parameter =
          new Parameter(
              name, values.getFirst(), given(slider[0]), given(slider[1]), given(slider[2]));
      all.add(new SavedParameter(parameter, values.getLast()));
    }
    return all;
  }

  private static OptionalDouble given(double value) {
    return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
  }
}
