package dev.mote.core;

import dev.mote.api.Field;
import dev.mote.core.particles.Particles;
import dev.mote.core.stages.Scene;
import java.util.HexFormat;
import java.util.List;

/**
 * The hash of a world. Each particle is hashed with its id, and the results are summed, which pins
 * every value to its place in id order with no need to sort or gather the particles.
 */
final class Digest {
  private Digest() {}

  static String of(Scene scene, List<Field> fields) {
    Particles particles = scene.particles;
    long[] sum = new long[1];
    for (int row = 0; row < particles.count(); row++) {
      long hash = 0;
      for (Field field : fields) {
        hash = absorb(hash, particles.get(field, row));
      }
      sum[0] += hash;
    }
    scene.domain.reduceSum(sum);
    return HexFormat.of()
        .toHexDigits(absorb(absorb(sum[0], (double) scene.clock.step()), scene.clock.time()));
  }

  /** The finalizer of MurmurHash3, in which every bit in changes about half the bits out. */
  private static long absorb(long hash, double value) {
    long bits = (hash + 0x9e3779b97f4a7c15L) ^ Double.doubleToLongBits(value);
    bits = (bits ^ (bits >>> 33)) * 0xff51afd7ed558ccdL;
    bits = (bits ^ (bits >>> 33)) * 0xc4ceb9fe1a85ec53L;
    return bits ^ (bits >>> 33);
  }
}
