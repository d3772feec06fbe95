package dev.mote.io.picture;

import dev.mote.render.Snapshot;
import java.util.Arrays;

/** The particles: discs in 2D, and in 3D lit spheres. */
final class ParticleLayer implements Layer {
  /** A radius in pixels. Nothing is drawn so small that it vanishes. */
  private static final double SMALLEST = 0.6;

  @Override
  public void draw(Snapshot snapshot, Camera camera, Canvas canvas) {
    double dot = dotRadius(snapshot, camera);
    if (snapshot.box.dimensions() == 2) {
      for (int i = 0; i < snapshot.shown; i++) {
        double radius = radius(snapshot, camera, i, dot);
        canvas.disc(camera.project(snapshot, i), radius, Colors.ofParticle(snapshot, i));
      }
    } else {
      for (long key : farthestFirst(snapshot, camera)) {
        int i = (int) key;
        double radius = radius(snapshot, camera, i, dot);
        canvas.sphere(camera.project(snapshot, i), radius, Colors.ofParticle(snapshot, i));
      }
    }
  }

  /** In pixels. As in the viewer, dots shrink as they crowd, so that they stay apart. */
  private static double dotRadius(Snapshot snapshot, Camera camera) {
    double floor = camera.box.size(0) * camera.box.size(1);
    double spacing = camera.scale * Math.sqrt(floor / Math.max(1, snapshot.shown));
    return snapshot.box.dimensions() == 2
        ? Math.min(0.3 * spacing, 3 * camera.pen)
        : Math.clamp(0.55 * spacing, 0.8, 6 * camera.pen);
  }

  private static double radius(Snapshot snapshot, Camera camera, int particle, double dot) {
    float own = snapshot.radii[snapshot.radii.length == 1 ? 0 : particle];
    double radius = snapshot.view.radii() ? own * camera.scale : dot;
    return radius > SMALLEST ? radius : SMALLEST;
  }

  /** Soft edges blend with what is behind, so that goes first. A key's low half is a particle. */
  private static long[] farthestFirst(Snapshot snapshot, Camera camera) {
    long[] keys = new long[snapshot.shown];
    for (int i = 0; i < keys.length; i++) {
      int bits = Float.floatToIntBits((float) camera.project(snapshot, i).z());
      long ordered = bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
      keys[i] = (ordered << 32) | i;
    }
    Arrays.sort(keys);
    return keys;
  }
}
