package dev.mote.core.solids;

import dev.mote.api.Box;
import dev.mote.api.Checkpoint;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.Require;
import java.util.Arrays;
import java.util.List;

/** One obstacle in a checkpoint. Its shape is kept as it was given, since moving it would round. */
final class SavedSolid {
  private SavedSolid() {}

  static void save(Solid solid, String entry, Checkpoint checkpoint) {
    switch (solid.form.given) {
      case Shape.Ball(double[] center, double radius) ->
          saveShape(checkpoint, entry, "ball", center, new double[] {radius});
      case Shape.Block(double[] min, double[] max) ->
          saveShape(checkpoint, entry, "block", min, max);
      case Shape.Segment(double[] from, double[] to) ->
          saveShape(checkpoint, entry, "segment", from, to);
    }
    checkpoint.putNumbers(entry + ".surface", solid.bounce, solid.friction);
    checkpoint.putNumbers(entry + ".center", solid.centre.clone());
    checkpoint.putNumbers(entry + ".velocity", solid.velocity.clone());
    checkpoint.putNumbers(entry + ".impulse", solid.impulse.clone());
  }

  private static void saveShape(
      Checkpoint checkpoint, String entry, String kind, double[] first, double[] second) {
    checkpoint.putTexts(entry + ".kind", List.of(kind));
    checkpoint.putNumbers(entry + ".first", first);
    checkpoint.putNumbers(entry + ".second", second);
  }

  static Solid read(String name, String entry, Checkpoint checkpoint, Box box) {
    double[] first = checkpoint.numbers(entry + ".first");
    String second = entry + ".second";
    Shape shape =
        switch (checkpoint.texts(entry + ".kind", 1).getFirst()) {
          case "ball" -> new Shape.Ball(first, checkpoint.numbers(second, 1)[0]);
          case "block" -> new Shape.Block(first, checkpoint.numbers(second));
          case "segment" -> new Shape.Segment(first, checkpoint.numbers(second));
          default -> throw Checkpoint.damaged(entry + ".kind", "names no shape");
        };
    double[] surface = checkpoint.numbers(entry + ".surface", 2);
    Solid solid = new Solid(name, new ConvexShape(shape, box), surface[0], surface[1]);
    readVector(checkpoint, entry + ".center", solid.centre);
    readVector(checkpoint, entry + ".velocity", solid.velocity);
    System.arraycopy(checkpoint.numbers(entry + ".impulse", 3), 0, solid.impulse, 0, 3);
    return solid;
  }

  private static void readVector(Checkpoint checkpoint, String name, double[] vector) {
    double[] saved = checkpoint.numbers(name, vector.length);
    Arrays.setAll(vector, axis -> Require.finite(name, saved[axis]));
  }
}
