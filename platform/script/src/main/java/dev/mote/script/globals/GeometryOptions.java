package dev.mote.script.globals;

import dev.mote.api.Meshes;
import dev.mote.api.MoteException;
import dev.mote.api.Obstacle.Geometry;
import dev.mote.api.Obstacle.Shape;
import dev.mote.api.Require;
import dev.mote.script.interop.CallOptions;
import dev.mote.script.interop.JsValues;
import dev.mote.script.objects.ParticleObject;
import dev.mote.script.session.ScriptSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import org.graalvm.polyglot.Value;

/** Reads an obstacle's shape from the options of {@code obstacle}. */
record GeometryOptions(ScriptSession session, FileGlobals files, CallOptions options) {
  static final List<String> KEYS =
      List.of("center", "radius", "min", "max", "from", "to", "polygon", "path", "mesh", "scale");

  Geometry read() {
    List<String> keys = KEYS.stream().filter(options.given()::containsKey).toList();
    return switch (String.join(", ", keys)) {
      case "center, radius" ->
          new Shape.Ball(point("center"), options.number("radius").orElseThrow());
      case "min, max" -> new Shape.Block(point("min"), point("max"));
      case "from, to" -> new Shape.Segment(point("from"), point("to"));
      case "polygon" -> new Geometry.Polygon(points("polygon"));
      case "path" -> new Geometry.Path(points("path"));
      case "mesh" -> mesh();
      case "mesh, scale" -> Meshes.scaled(mesh(), options.number("scale").orElseThrow());
      default ->
          throw new MoteException(
              "an obstacle's shape is { center, radius }, { min, max }, { from, to }, { polygon },"
                  + " { path } or { mesh, scale }"
                  + (keys.isEmpty() ? "" : ", not { " + String.join(", ", keys) + " }"));
    };
  }

  private double[] point(String key) {
    return ParticleObject.point(session.world(), key, options.required(key));
  }

  private double[] points(String key) {
    Value points = options.required(key);
    if (points.isString()) {
      throw new MoteException(key + " must be an array of points; a file is given as mesh");
    }
    if (session.world().dimensions() != 2) {
      throw new MoteException("a " + key + " needs a 2D world; in 3D use a mesh");
    }
    if (!points.hasArrayElements()) {
      throw JsValues.refusal(key, "an array of points", points);
    }
    return eachPoint(key, points);
  }

  private double[] eachPoint(String key, Value points) {
    return rows(key, points, (what, point) -> ParticleObject.point(session.world(), what, point));
  }

  private Geometry.Mesh mesh() {
    if (session.world().dimensions() != 3) {
      throw new MoteException("a mesh needs a 3D world; in 2D use a polygon or a path");
    }
    Value mesh = options.required("mesh");
    if (mesh.isString()) {
      Path file = files.readable(mesh);
      List<Geometry.Mesh> read = new ArrayList<>();
      session.engine.team().together(() -> read.add(Meshes.read(file)));
      return read.getFirst();
    }
    if (!JsValues.isObject(mesh)) {
      throw JsValues.refusal("mesh", "the path of a file, or { vertices, triangles }", mesh);
    }
    CallOptions parts =
        new CallOptions(session.prelude, "mesh", List.of("vertices", "triangles"), mesh);
    double[] vertices = triples("vertices", parts, this::eachPoint);
    double[] corners =
        triples("triangles", parts, (key, all) -> rows(key, all, GeometryOptions::triangle));
    int[] triangles = new int[corners.length];
    Arrays.setAll(triangles, at -> index(corners[at], at / 3, vertices.length / 3));
    return new Geometry.Mesh(vertices, triangles);
  }

  private static double[] triangle(String what, Value value) {
    double[] corners = JsValues.numbers(what, value);
    if (corners.length != 3) {
      throw new MoteException(what + " must have 3 indices, not " + corners.length);
    }
    return corners;
  }

  private static int index(double index, int triangle, int vertices) {
    if (index != Math.rint(index) || index < 0 || index >= vertices) {
      throw new MoteException(
          "triangle %d has the index %s, but the %d vertices count from 0"
              .formatted(triangle, Require.text(index), vertices));
    }
    return (int) index;
  }

  /** Reads an array that is flat, or else has {@code nested} read its rows. */
  private static double[] triples(
      String key, CallOptions parts, BiFunction<String, Value, double[]> nested) {
    Value array = parts.required(key);
    if (!array.hasArrayElements()) {
      throw JsValues.refusal(key, "an array", array);
    }
    if (array.getArraySize() > 0 && !array.getArrayElement(0).isNumber()) {
      return nested.apply(key, array);
    }
    double[] flat = JsValues.numbers(key, array);
    if (flat.length % 3 != 0) {
      throw new MoteException(
          "a flat array of " + key + " needs 3 numbers for each, but this one has " + flat.length);
    }
    return flat;
  }

  private static double[] rows(String key, Value array, BiFunction<String, Value, double[]> row) {
    DoubleStream.Builder flat = DoubleStream.builder();
    for (long i = 0, count = array.getArraySize(); i < count; i++) {
      for (double number : row.apply(key + "[" + i + "]", array.getArrayElement(i))) {
        flat.add(number);
      }
    }
    return flat.build().toArray();
  }
}
