package dev.mote.io.picture;

import dev.mote.render.Palette;
import dev.mote.render.Snapshot;
import java.util.List;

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

  /** {@code over} on {@code under}, with an opacity from 0 to 1. */
  static int mix(int under, int over, double opacity) {
    int share = (int) (opacity * 256 + 0.5);
    int rest = 256 - share;
    int redAndBlue = (under & 0xff00ff) * rest + (over & 0xff00ff) * share + 0x800080;
    int green = (under & 0xff00) * rest + (over & 0xff00) * share + 0x8000;
    return ((redAndBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
  }

  /** A surface with this normal, in a light from above the eye's left shoulder. */
  static int lit(int color, double x, double y, double z) {
    double facing = Math.clamp(-0.36 * x - 0.48 * y + 0.8 * z, 0, 1);
    double gleam = facing;
    for (int i = 0; i < 5; i++) {
      gleam *= gleam;
    }
    return mix(mix(0, color, 0.35 + 0.65 * facing), WHITE, 0.3 * gleam);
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
    return onScale(span > 0 ? (value - snapshot.least) / span : 0.5);
  }

  static int ofCategory(int category) {
    return Palette.CATEGORIES.get(Math.floorMod(category, Palette.CATEGORIES.size()));
  }

  /** The colour from 0 to 1 of the way along the scale, or at its nearer end. */
  static int onScale(double share) {
    List<Integer> stops = Palette.SCALE;
    double place = (share > 0 ? Math.min(share, 1) : 0) * (stops.size() - 1);
    int stop = Math.min((int) place, stops.size() - 2);
    return mix(stops.get(stop), stops.get(stop + 1), place - stop);
  }
}
