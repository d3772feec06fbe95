package dev.mote.io.picture;

import dev.mote.render.Palette;
import dev.mote.render.PlacedMesh;
import dev.mote.render.Snapshot;
import dev.mote.render.Vector3;
import java.util.Arrays;
import java.util.Comparator;

/** Polygons, paths, meshes and turned blocks: flat in 2D, and in 3D lit glass with an outline. */
final class MeshLayer implements Layer {
  @Override
  public void draw(Snapshot snapshot, Camera camera, Canvas canvas) {
    boolean flat = snapshot.box.dimensions() == 2;
    for (PlacedMesh placed : snapshot.solids.meshes) {
      float[] faces = placed.mesh().faces;
      for (int at = 0; at < faces.length; at += 9) {
        Vector3 a = placed.place(faces, at);
        Vector3 b = placed.place(faces, at + 3);
        Vector3 c = placed.place(faces, at + 6);
        face(a, b, c, flat, camera, canvas);
      }
    }
    for (PlacedMesh placed : snapshot.solids.meshes) {
      new LineLayer(
              _ -> placed.outline(camera.box, camera.toEye()),
              ObstacleLayer.RIM,
              Palette.OBSTACLE_RIM)
          .draw(snapshot, camera, canvas);
    }
  }

  /** Two triangles work out their shared edge alike, so no pixel is tinted twice or left out. */
  private static void face(
      Vector3 a, Vector3 b, Vector3 c, boolean flat, Camera camera, Canvas canvas) {
    ScreenPoint[] corners = {camera.project(a), camera.project(b), camera.project(c)};
    Arrays.sort(corners, Comparator.comparingDouble(ScreenPoint::y));
    ScreenPoint top = corners[0];
    ScreenPoint middle = corners[1];
    ScreenPoint bottom = corners[2];
    boolean cut = !(camera.box.shows(a) && camera.box.shows(b) && camera.box.shows(c));
    int color = flat ? Palette.OBSTACLE : lit(middle.minus(top), bottom.minus(top));
    for (int y = canvas.row(pixelAfter(top.y())); y < canvas.row(pixelAfter(bottom.y())); y++) {
      double row = y + 0.5;
      ScreenPoint from = crossing(top, bottom, row);
      ScreenPoint to =
          row < middle.y() ? crossing(top, middle, row) : crossing(middle, bottom, row);
      int right = canvas.column(pixelAfter(Math.max(from.x(), to.x())));
      for (int x = canvas.column(pixelAfter(Math.min(from.x(), to.x()))); x < right; x++) {
        double z = from.z() + (x + 0.5 - from.x()) / (to.x() - from.x()) * (to.z() - from.z());
        if (!cut || camera.box.shows(camera.unproject(x + 0.5, row, z))) {
          canvas.tint(x, y, z, color, flat ? 1 : Palette.MESH_OPACITY);
        }
      }
    }
  }

  /** The first pixel whose centre is at or after a coordinate. */
  private static double pixelAfter(double coordinate) {
    return Math.ceil(coordinate - 0.5);
  }

  private static ScreenPoint crossing(ScreenPoint upper, ScreenPoint lower, double y) {
    double share = (y - upper.y()) / (lower.y() - upper.y());
    return new ScreenPoint(
        upper.x() + share * (lower.x() - upper.x()),
        y,
        upper.z() + share * (lower.z() - upper.z()));
  }

  /** The colour of the side that looks at the eye, of the plane with these two directions. */
  private static int lit(ScreenPoint u, ScreenPoint v) {
    Vector3 normal =
        new Vector3(u.x(), u.y(), u.z()).cross(new Vector3(v.x(), v.y(), v.z())).unit();
    double side = Math.signum(normal.z());
    return Colors.lit(Palette.GLASS, side * normal.x(), side * normal.y(), side * normal.z());
  }
}
