package dev.mote.kernel.codegen;

import static dev.mote.kernel.Workspace.KEYS;

import dev.mote.kernel.Simd;
import dev.mote.kernel.Workspace;
import java.util.Arrays;

/**
 * For generated code: a block's cache of results that depend on one value of q. Small whole
 * numbers, as types are, each have a slot; other keys may push each other out.
 */
final class Keys {
  /** Each slot holds a key that belongs in the next, and so matches none. */
  private static final long[] NONE = new long[KEYS];

  static {
    Arrays.setAll(NONE, slot -> Double.doubleToRawLongBits(slot + 1));
  }

  private Keys() {}

  static void forget(Workspace workspace) {
    System.arraycopy(NONE, 0, workspace.keys, 0, KEYS);
  }

  static boolean knows(long[] keys, double key) {
    return keys[slotOf(key)] == Double.doubleToRawLongBits(key);
  }

  /** Returns its place. */
  static int learn(Workspace workspace, double key) {
    workspace.keys[slotOf(key)] = Double.doubleToRawLongBits(key);
    return placeOf(key);
  }

  /** How far into each plane of scratch its results are. */
  static int placeOf(double key) {
    return slotOf(key) * Simd.WIDTH;
  }

  private static int slotOf(double key) {
    return (int) Double.doubleToRawLongBits(key + 0x1.8p52) & (KEYS - 1);
  }
}
