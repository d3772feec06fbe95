package dev.mote.molecular;

import dev.mote.api.MoteException;
import dev.mote.api.plugin.Option;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleBiFunction;

/**
 * A coefficient of a pair law: one for all, one for each type, or one for each pair of types.
 *
 * @param types the number of types that it covers, or 0 if it suits any
 * @param values a matrix is given row by row
 */
record PairValues(int types, List<Double> values) {
  /** The value between two types; {@code mix} combines those of single types. */
  double between(int a, int b, DoubleBinaryOperator mix) {
    if (types == 0) {
      return values.getFirst();
    } else if (values.size() > types) {
      return values.get(a * types + b);
    }
    return a == b ? values.get(a) : mix.applyAsDouble(values.get(a), values.get(b));
  }

  static Option<PairValues> option(
      String name, String help, ToDoubleBiFunction<String, Double> check) {
    return Option.of(
        name, "number, array by type, or matrix", help, (what, value) -> read(what, value, check));
  }

  private static PairValues read(
      String what, Object value, ToDoubleBiFunction<String, Double> check) {
    if (!isArray(value)) {
      return new PairValues(0, List.of(check.applyAsDouble(what, Option.asNumber(what, value))));
    }
    List<?> items = items(value);
    if (items.isEmpty()) {
      throw new MoteException(what + " needs a value for at least one type");
    }
    if (!items.stream().allMatch(PairValues::isArray)) {
      return new PairValues(items.size(), numbers(what, items, check));
    }
    List<List<Double>> rows = items.stream().map(row -> numbers(what, items(row), check)).toList();
    if (rows.stream().anyMatch(row -> row.size() != rows.size())) {
      throw new MoteException(what + " must be square, with a row and a column for each type");
    }
    for (int a = 0; a < rows.size(); a++) {
      for (int b = 0; b < a; b++) {
        if (!rows.get(a).get(b).equals(rows.get(b).get(a))) {
          throw new MoteException(
              what + " must be symmetric, but differs between types " + b + " and " + a);
        }
      }
    }
    return new PairValues(rows.size(), rows.stream().flatMap(List::stream).toList());
  }

  static boolean isArray(Object value) {
    return value instanceof List<?> || value instanceof double[];
  }

  static List<?> items(Object array) {
    return array instanceof double[] numbers
        ? Arrays.stream(numbers).boxed().toList()
        : (List<?>) array;
  }

  private static List<Double> numbers(
      String what, List<?> items, ToDoubleBiFunction<String, Double> check) {
    String each = "each element of " + what;
    return items.stream()
        .map(item -> check.applyAsDouble(each, Option.asNumber(each, item)))
        .toList();
  }
}
