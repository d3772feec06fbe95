package dev.mote.core.solids;

import dev.mote.api.Box;
import dev.mote.api.Checkpoint;
import dev.mote.api.Obstacle.Geometry;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.Require;
import dev.mote.core.solids.shapes.Body;
import dev.mote.core.solids.shapes.Triples;
import java.util.Arrays;
import java.util.List;

/** One obstacle in a checkpoint. Its shape is kept as it was given, since moving it would round. */
final class SavedSolid {
  private SavedSolid() {}

  static void save(Solid solid, String entry, Checkpoint checkpoint) {
    switch (solid.body.given) {
      case Shape.Ball(double[] center, double radius) ->
          saveShape(checkpoint, entry, "ball", center, radius);
      case Shape.Block(double[] min, double[] max) ->
          saveShape(checkpoint, entry, "block", min, max);
      case Shape.Segment(double[] from, double[] to) ->
          saveShape(checkpoint, entry, "segment", from, to);
      case Geometry.Polygon(double[] points) -> saveShape(checkpoint, entry, "polygon", points);
      case Geometry.Path(double[] points) -> saveShape(checkpoint, entry, "path", points);
      case Geometry.Mesh(double[] vertices, int[] triangles) ->
          saveShape(
              checkpoint,
              entry,
              "mesh",
              vertices,
              Arrays.stream(triangles).asDoubleStream().toArray());
    }
    checkpoint.putNumbers(entry + ".surface", solid.bounce, solid.friction);
    checkpoint.putNumbers(entry + ".center", solid.to.centre.clone());
    checkpoint.putNumbers(entry + ".velocity", solid.velocity.clone());
    checkpoint.putNumbers(entry + ".impulse", solid.impulse.clone());
    checkpoint.putNumbers(entry + ".load", solid.load.clone());
    if (!solid.isPlain()) {
      checkpoint.putWholes(entry + ".hard", solid.hard ? 1 : 0);
      checkpoint.putNumbers(entry + ".spin", solid.spin.clone());
      checkpoint.putNumbers(entry + ".pivot", solid.to.pivot.clone());
      checkpoint.putNumbers(entry + ".lever", solid.to.lever.clone());
      checkpoint.putNumbers(entry + ".turn", solid.to.turn.clone());
    }
  }

  private static void saveShape(
      Checkpoint checkpoint, String entry, String kind, double[] first, double... second) {
    checkpoint.putTexts(entry + ".kind", List.of(kind));
    checkpoint.putNumbers(entry + ".first", first);
    checkpoint.putNumbers(entry + ".second", second);
  }

  static Solid read(String name, String entry, Checkpoint checkpoint, Box box) {
    double[] first = checkpoint.numbers(entry + ".first");
    String second = entry + ".second";
    Geometry geometry =
        switch (checkpoint.texts(entry + ".kind", 1).getFirst()) {
          case "ball" -> new Shape.Ball(first, checkpoint.numbers(second, 1)[0]);
          case "block" -> new Shape.Block(first, checkpoint.numbers(second));
          case "segment" -> new Shape.Segment(first, checkpoint.numbers(second));
          case "polygon" -> new Geometry.Polygon(first);
          case "path" -> new Geometry.Path(first);
          case "mesh" ->
              new Geometry.Mesh(
                  first,
                  Arrays.stream(checkpoint.numbers(second))
                      .mapToInt(number -> number == (int) number ? (int) number : -1)
                      .toArray());
          default -> throw Checkpoint.damaged(entry + ".kind", "names no shape");
        };
    double[] surface = checkpoint.numbers(entry + ".surface", 2);
    Solid solid = new Solid(name, Body.of(geometry, box), surface[0], surface[1]);
    readVector(checkpoint, entry + ".center", solid.to.pivot);
    readVector(checkpoint, entry + ".velocity", solid.velocity);
    System.arraycopy(checkpoint.numbers(entry + ".impulse", 3), 0, solid.impulse, 0, 3);
    if (checkpoint.has(entry + ".load")) {
      System.arraycopy(
          checkpoint.numbers(entry + ".load", Loads.PARTS), 0, solid.load, 0, Loads.PARTS);
    }
    if (checkpoint.has(entry + ".hard")) {
      readTurning(solid, entry, checkpoint);
    }
    solid.to.derive();
    solid.settle();
    return solid;
  }

  private static void readTurning(Solid solid, String entry, Checkpoint checkpoint) {
    double[] turn = solid.to.turn;
    solid.hard = checkpoint.wholes(entry + ".hard", 1)[0] != 0;
    readVector(checkpoint, entry + ".spin", solid.spin);
    readVector(checkpoint, entry + ".pivot", solid.to.pivot);
    readVector(checkpoint, entry + ".lever", solid.to.lever);
    readVector(checkpoint, entry + ".turn", turn);
    if (Math.abs(Triples.dot(turn, turn) + turn[3] * turn[3] - 1) > 1e-12) {
      throw Checkpoint.damaged(entry + ".turn", "is not a rotation");
    }
  }

  private static void readVector(Checkpoint checkpoint, String name, double[] vector) {
    double[] saved = checkpoint.numbers(name, vector.length);
    Arrays.setAll(vector, axis -> Require.finite(name, saved[axis]));
  }
}
