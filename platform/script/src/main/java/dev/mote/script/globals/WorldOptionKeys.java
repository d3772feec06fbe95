package dev.mote.script.globals;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Require;
import dev.mote.api.WorldOptions;
import dev.mote.script.interop.JsValues;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The options of a world by the names that scripts use: how each is read and how it is set. */
final class WorldOptionKeys {
  static final List<String> KEYS =
      List.of(
          "size", "origin", "tilt", "edges", "bounce", "cell", "dt", "integrator", "seed", "steps");

  private WorldOptionKeys() {}

  /** A Double, a String, a double[] or a String[]; null for an automatic cell. */
  static @Nullable Object read(WorldOptions options, String key) {
    Box box = options.box();
    IntStream axes = IntStream.range(0, box.dimensions());
    return switch (key) {
      case "size" -> axes.mapToDouble(box::size).toArray();
      case "origin" -> axes.mapToDouble(box::origin).toArray();
      case "tilt" -> box.tilt();
      case "edges" -> axes.mapToObj(axis -> box.edge(axis).word()).toArray(String[]::new);
      case "bounce" -> options.bounce();
      case "cell" -> options.cell().isPresent() ? options.cell().getAsDouble() : null;
      case "dt" -> options.dt();
      case "integrator" -> options.integrator();
      case "seed" -> (double) options.seed();
      case "steps" -> (double) options.steps();
      default -> throw new IllegalArgumentException(key);
    };
  }

  /** The change that sets one option. It reads the value now, though it may apply later. */
  static UnaryOperator<WorldOptions> change(String key, Value value) {
    return switch (key) {
      case "size" ->
          set(JsValues.numbers(key, value), (o, size) -> o.withBox(o.box().withSize(size)));
      case "origin" ->
          set(JsValues.numbers(key, value), (o, at) -> o.withBox(o.box().withOrigin(at)));
      case "tilt" ->
          set(JsValues.numbers(key, value), (o, tilt) -> o.withBox(o.box().withTilt(tilt)));
      case "edges" -> set(edges(value), withEdges(value.hasArrayElements()));
      case "bounce" -> set(JsValues.number(key, value), WorldOptions::withBounce);
      case "cell" -> set(cell(value), WorldOptions::withCell);
      case "dt" -> set(JsValues.number(key, value), WorldOptions::withDt);
      case "integrator" -> set(JsValues.text(key, value), WorldOptions::withIntegrator);
      case "seed" -> set(seed(value), WorldOptions::withSeed);
      case "steps" -> set(JsValues.count(key, value), WorldOptions::withSteps);
      default -> throw new IllegalArgumentException(key);
    };
  }

  private static <T> UnaryOperator<WorldOptions> set(
      T value, BiFunction<WorldOptions, T, WorldOptions> with) {
    return options -> with.apply(options, value);
  }

  private static BiFunction<WorldOptions, Edge[], WorldOptions> withEdges(boolean byAxis) {
    return (options, edges) -> {
      if (byAxis) {
        options.box().requireOnePerAxis("edges", edges.length);
      }
      return options.withBox(options.box().withEdges(edges));
    };
  }

  private static Edge[] edges(Value value) {
    if (value.isString()) {
      return new Edge[] {Edge.named(value.asString())};
    }
    if (!value.hasArrayElements()) {
      throw JsValues.refusal("edges", "a word, or an array with one for each axis", value);
    }
    return JsValues.elements(value, word -> Edge.named(JsValues.text("each edge", word)))
        .toArray(Edge[]::new);
  }

  private static OptionalDouble cell(Value value) {
    return value.isNull()
        ? OptionalDouble.empty()
        : OptionalDouble.of(JsValues.number("cell", value));
  }

  private static long seed(Value value) {
    double seed = JsValues.number("seed", value);
    if (seed != Math.rint(seed) || Math.abs(seed) > 0x1p53) {
      throw Require.refusal("seed", "a whole number", seed);
    }
    return (long) seed;
  }
}
