package dev.mote.bench.validation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Round silos with a hole in a flat bottom, as text STL files in millimetres. */
final class SiloFiles implements ValidationInputs {
  static final String SCRIPT = "hopper";
  private static final List<Integer> HOLE_DIAMETERS = List.of(70, 85, 100);
  private static final int SIDES = 48;
  private static final double RADIUS = 125;
  private static final double HEIGHT = 300;

  @Override
  public Map<String, String> writeInto(Path folder) throws IOException {
    for (int hole : HOLE_DIAMETERS) {
      StringBuilder text = new StringBuilder("solid silo\n");
      for (int side = 0; side < SIDES; side++) {
        text.append(strip(side, hole / 2.0, 0)).append(strip(side, RADIUS, HEIGHT));
      }
      Files.writeString(folder.resolve("silo-" + hole + ".stl"), text + "endsolid silo\n");
    }
    return Map.of("folder", folder.toString());
  }

  /** Two triangles from one side of the bottom's rim to the same side of another circle. */
  private static String strip(int side, double radius, double z) {
    String rim = vertex(side, RADIUS, 0);
    String opposite = vertex(side + 1, radius, z);
    return facet(rim + vertex(side + 1, RADIUS, 0) + opposite)
        + facet(rim + opposite + vertex(side, radius, z));
  }

  private static String facet(String vertices) {
    return "facet normal 0 0 0\nouter loop\n" + vertices + "endloop\nendfacet\n";
  }

  private static String vertex(int corner, double radius, double z) {
    double angle = 2 * Math.PI * corner / SIDES;
    return String.format(
        Locale.ROOT,
        "vertex %e %e %e\n",
        radius * StrictMath.cos(angle),
        radius * StrictMath.sin(angle),
        z);
  }
}
