package dev.mote.io.picture;

import dev.mote.api.view.Palette;
import dev.mote.api.view.Snapshot;
import java.util.Arrays;

/** The particles: discs in 2D, and in 3D spheres that dim with distance. */
final class ParticleLayer implements Layer {
  // Radii in pixels. Nothing is drawn so small that it vanishes.
  private static final double SMALLEST = 0.6;
  private static final double LARGEST_DOT = 3;

  /** A dot's radius as a share of the spacing that the particles would have if spread evenly. */
  private static final double DOT_SHARE = 0.3;

  private static final double FOG = 0.5;

  @Override
  public void draw(Snapshot snapshot, Camera camera, Canvas canvas) {
    double spacing = Math.sqrt(camera.areaOfBox() / Math.max(1, snapshot.shown));
    double dot = Math.min(DOT_SHARE * spacing, LARGEST_DOT * camera.pen);
    if (snapshot.box.dimensions() == 2) {
      for (int i = 0; i < snapshot.shown; i++) {
        double radius = radius(snapshot, camera, i, dot);
        canvas.disc(camera.project(snapshot, i), radius, Colors.ofParticle(snapshot, i));
      }
      return;
    }
    double depth = camera.depthOfBox();
    Spot middle = camera.project(camera.size[0] / 2, camera.size[1] / 2, camera.size[2] / 2);
    for (long key : farthestFirst(snapshot, camera)) {
      int i = (int) key;
      Spot at = camera.project(snapshot, i);
      double farness = Math.clamp(0.5 - (at.z() - middle.z()) / depth, 0, 1);
      int color = Colors.mix(Colors.ofParticle(snapshot, i), Palette.BACKGROUND, FOG * farness);
      canvas.sphere(at, radius(snapshot, camera, i, dot), color);
    }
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
