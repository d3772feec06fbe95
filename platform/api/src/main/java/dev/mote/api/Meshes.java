package dev.mote.api;

import dev.mote.api.Obstacle.Geometry;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.ServiceLoader;

/** Reads the meshes of obstacles from files. */
public final class Meshes {
  /** What reads the files. The jar {@code mote-io} provides it; plugins do not implement it. */
  public interface Reader {
    Geometry.Mesh read(Path file);
  }

  private Meshes() {}

  /**
   * Reads an STL or OBJ file, as its extension says. A damaged or oversized one is refused. An
   * embedding program needs {@code mote-io} and its libraries on the class path.
   */
  public static Geometry.Mesh read(Path file) {
    return ServiceLoader.load(Reader.class, Meshes.class.getClassLoader())
        .findFirst()
        .orElseThrow(() -> new MoteException("reading a mesh needs mote-io on the class path"))
        .read(file);
  }

  /** The mesh with every coordinate multiplied by a positive factor. */
  public static Geometry.Mesh scaled(Geometry.Mesh mesh, double scale) {
    Require.positive("scale", scale);
    return new Geometry.Mesh(
        Arrays.stream(mesh.vertices()).map(coordinate -> coordinate * scale).toArray(),
        mesh.triangles());
  }
}
