package dev.mote.render;

import java.util.List;

/** The colours of a picture, each as 0xRRGGBB. */
public final class Palette {
  public static final int BACKGROUND = 0x0b0f17;
  public static final int BOX = 0x111827;
  public static final int OUTLINE = 0x3b4a63;
  public static final int TEXT = 0xc9d4e5;
  public static final int PARTICLE = 0x4da3ff;
  public static final int LINK = 0x6b8cb8;
  public static final int OBSTACLE = 0x334155;
  public static final int OBSTACLE_RIM = 0x94a3b8;

  /** An obstacle in 3D, which is lit and lets the scene show through. */
  public static final int GLASS = 0x7c8ca5;

  public static final double GLASS_OPACITY = 0.35;

  /** A cell is this colour over {@link #BOX}, as opaque as {@link #redness} says. */
  public static final int CELL = 0xe5383b;

  /** For whole numbers such as {@code type}, in turn. */
  public static final List<Integer> CATEGORIES =
      List.of(PARTICLE, 0xffa94d, 0x51cf66, 0xf06595, 0xb197fc, 0xffe066, 0x3bc9db, 0xced4da);

  /** Evenly spaced stops of the scale for other numbers. It brightens all the way. */
  public static final List<Integer> SCALE =
      List.of(0x3b4cc0, 0x2f8fe0, 0x2cc7c0, 0x8fe06a, 0xfff066);

  private Palette() {}

  /** The opacity of a cell's red, from 0 to 1. */
  public static double redness(int occupancy, int fullest) {
    return 0.62 * occupancy / Math.max(fullest, 3);
  }
}
