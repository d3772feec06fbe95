package dev.mote.io.picture;

import dev.mote.render.Palette;
import dev.mote.render.Snapshot;

/** Arithmetic on colours, each 0xRRGGBB. */
final class Colors {
  private static final int WHITE = 0xffffff;

  private Colors() {}

  static int red(int color) {
    return (color >> 16) & 0xff;
  }

  static int green(int color) {
    return (color >> 8) & 0xff;
  }

  static int blue(int color) {
    return color & 0xff;
  }

  /** A surface with this normal, in a light from above the eye's left shoulder. */
  static int lit(int color, double x, double y, double z) {
    double facing = Math.clamp(-0.36 * x - 0.48 * y + 0.8 * z, 0, 1);
    double gleam = facing;
    for (int i = 0; i < 5; i++) {
      gleam *= gleam;
    }
    return Palette.mix(Palette.mix(0, color, 0.35 + 0.65 * facing), WHITE, 0.3 * gleam);
  }

  static int ofParticle(Snapshot snapshot, int particle) {
    if (snapshot.values.length == 0) {
      return Palette.PARTICLE;
    }
    float value = snapshot.values[particle];
    if (snapshot.categorical) {
      return ofCategory((int) value);
    }
    double span = snapshot.most - snapshot.least;
    return Palette.along(Palette.SCALE, span > 0 ? (value - snapshot.least) / span : 0.5);
  }

  static int ofCategory(int category) {
    return Palette.CATEGORIES.get(Math.floorMod(category, Palette.CATEGORIES.size()));
  }
}
