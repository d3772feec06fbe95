package dev.mote.granular;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.api.plugin.Callable;
import dev.mote.api.plugin.Option;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;

/** A property of a contact: one number, a function that gives it, or a matrix by type. */
sealed interface Coefficient {
  record Fixed(double value) implements Coefficient {}

  record Live(DoubleSupplier value) implements Coefficient {}

  /** The values are given row by row. */
  record Matrix(String name, int types, List<Double> values) implements Coefficient {}

  /** Its value between p and a partner of some type. */
  default Expr between(ParticleExpr p, Expr partnerType) {
    Code code = p.code();
    return switch (this) {
      case Fixed(double value) -> code.constant(value);
      case Live(DoubleSupplier value) -> code.uniform(value);
      case Matrix(String name, int types, List<Double> values) -> {
        // A partner of an unknown type fails when its own turn comes.
        Expr type = p.get(Field.TYPE);
        String cause =
            "a grain's type is not in the matrix of "
                + name
                + ", which has types 0 to "
                + (types - 1);
        code.when(type.floor().max(0).min(types - 1).ne(type), () -> code.fail(cause, null));
        double[] table = values.stream().mapToDouble(Double::doubleValue).toArray();
        yield code.table(() -> table).at(type.mul(types).add(partnerType));
      }
    };
  }

  default boolean isZero() {
    return !(this instanceof Live) && largest() == 0;
  }

  default double largest() {
    return switch (this) {
      case Fixed(double value) -> value;
      case Live(DoubleSupplier value) -> value.getAsDouble();
      case Matrix matrix -> Collections.max(matrix.values());
    };
  }

  /** A function of it, which is worked out again only when a live value has changed. */
  default Coefficient map(DoubleUnaryOperator function) {
    return switch (this) {
      case Fixed(double value) -> new Fixed(function.applyAsDouble(value));
      case Matrix(String name, int types, List<Double> values) ->
          new Matrix(name, types, values.stream().map(function::applyAsDouble).toList());
      case Live(DoubleSupplier value) ->
          new Live(
              new DoubleSupplier() {
                private double argument = Double.NaN;
                private double result;

                @Override
                public double getAsDouble() {
                  double now = value.getAsDouble();
                  if (now != argument) {
                    result = function.applyAsDouble(now);
                    argument = now;
                  }
                  return result;
                }
              });
    };
  }

  static Option<Coefficient> option(
      String name, String help, ToDoubleBiFunction<String, Double> check) {
    return Option.of(
        name,
        "number, function, or matrix by type",
        help,
        (what, value) ->
            switch (value) {
              case Callable function ->
                  new Live(() ->
                      check.applyAsDouble(what, Option.asNumber(what, function.call(List.of()))));
              case List<?> rows -> matrix(what, rows, check);
              case double[] _ -> throw notSquare(what);
              default -> new Fixed(check.applyAsDouble(what, Option.asNumber(what, value)));
            });
  }

  private static Matrix matrix(
      String what, List<?> rows, ToDoubleBiFunction<String, Double> check) {
    int types = rows.size();
    String each = "each element of " + what;
    List<Double> values = new ArrayList<>();
    for (Object given : rows) {
      Object row =
          given instanceof double[] numbers ? DoubleStream.of(numbers).boxed().toList() : given;
      if (!(row instanceof List<?> items) || items.size() != types) {
        throw notSquare(what);
      }
      items.forEach(item -> values.add(check.applyAsDouble(each, Option.asNumber(each, item))));
    }
    if (types == 0) {
      throw notSquare(what);
    }
    for (int index = 0; index < values.size(); index++) {
      int row = index / types;
      int column = index % types;
      if (values.get(index) - values.get(column * types + row) != 0) {
        throw new MoteException(
            what + " must be symmetric, but differs between types " + row + " and " + column);
      }
    }
    return new Matrix(what, types, values);
  }

  private static MoteException notSquare(String what) {
    return new MoteException(
        what + " must be a number, or a matrix with a row and a column for each type");
  }
}
