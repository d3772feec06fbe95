package dev.mote.core.state;

import dev.mote.api.Box;
import dev.mote.api.Checkpoint;
import dev.mote.api.Edge;
import dev.mote.api.MoteException;
import dev.mote.api.Require;
import dev.mote.api.WorldOptions;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A world's options in a checkpoint. */
public final class SavedOptions {
  private static final String TILT = "world.tilt";

  private SavedOptions() {}

  static void save(WorldOptions options, Checkpoint checkpoint) {
    Box box = options.box();
    checkpoint.putNumbers("world.size", perAxis(box, box::size));
    checkpoint.putNumbers("world.origin", perAxis(box, box::origin));
    if (box.isTilted()) {
      checkpoint.putNumbers(TILT, box.tilt());
    }
    checkpoint.putTexts("world.edges", edges(box));
    checkpoint.putNumbers("world.bounce", options.bounce());
    checkpoint.putNumbers("world.cell", options.cell().stream().toArray());
    checkpoint.putNumbers("world.dt", options.dt());
    checkpoint.putTexts("world.integrator", List.of(options.integrator()));
    checkpoint.putWholes("world.seed", options.seed());
    checkpoint.putWholes("world.steps", options.steps());
  }

  public static WorldOptions read(Checkpoint checkpoint) {
    Box box =
        Box.of(checkpoint.numbers("world.size"))
            .withOrigin(checkpoint.numbers("world.origin"))
            .withEdges(
                checkpoint.texts("world.edges").stream().map(Edge::named).toArray(Edge[]::new));
    return new WorldOptions(
        checkpoint.has(TILT) ? box.withTilt(checkpoint.numbers(TILT)) : box,
        checkpoint.numbers("world.bounce", 1)[0],
        Arrays.stream(checkpoint.numbers("world.cell")).findFirst(),
        checkpoint.numbers("world.dt", 1)[0],
        checkpoint.texts("world.integrator", 1).getFirst(),
        checkpoint.wholes("world.seed", 1)[0],
        checkpoint.wholes("world.steps", 1)[0]);
  }

  /** The options with which a script's world goes on: the saved ones, but its own steps. */
  static WorldOptions over(
      WorldOptions own, WorldOptions saved, boolean deformed, Differences differences) {
    int dimensions = saved.box().dimensions();
    if (dimensions != own.box().dimensions()) {
      throw new MoteException(
          "it holds a " + dimensions + "D world, and this one is " + own.box().dimensions() + "D");
    }
    Map<String, String> ours = words(own);
    words(saved)
        .forEach((name, word) -> {
          boolean expected = deformed && List.of("size", "origin", "tilt").contains(name);
          if (!expected && !word.equals(ours.get(name))) {
            differences.warn("world." + name, word, Objects.requireNonNull(ours.get(name)));
          }
        });
    return saved.withSteps(own.steps());
  }

  private static Map<String, String> words(WorldOptions options) {
    Box box = options.box();
    Map<String, String> words = new LinkedHashMap<>();
    words.put("size", list(perAxis(box, box::size)));
    words.put("origin", list(perAxis(box, box::origin)));
    words.put("tilt", list(box.tilt()));
    words.put("edges", edges(box).toString());
    words.put("bounce", Require.text(options.bounce()));
    words.put(
        "cell",
        options.cell().isPresent() ? Require.text(options.cell().getAsDouble()) : "automatic");
    words.put("dt", Require.text(options.dt()));
    words.put("integrator", options.integrator());
    words.put("seed", Long.toString(options.seed()));
    return words;
  }

  private static String list(double[] values) {
    return Arrays.stream(values).mapToObj(Require::text).toList().toString();
  }

  private static double[] perAxis(Box box, IntToDoubleFunction value) {
    return IntStream.range(0, box.dimensions()).mapToDouble(value).toArray();
  }

  private static List<String> edges(Box box) {
    return IntStream.range(0, box.dimensions()).mapToObj(axis -> box.edge(axis).word()).toList();
  }
}
